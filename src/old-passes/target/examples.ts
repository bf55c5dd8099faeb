import { exampleOf } from "../example.ts";

/** An op that takes a matrix and gives one of the same element type. */
export const oneOp = (name: string, type: string): string =>
  exampleOf(name, [`tensor<4x4x${type}>`], `tensor<4x4x${type}>`);
