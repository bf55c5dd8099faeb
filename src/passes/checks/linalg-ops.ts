import { dialectOf } from "../../ast/navigation.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import type { OpFacts } from "../../dialects/table.ts";
import { inFunction } from "../example.ts";

/** linalg.generic, and the ops that are short for one. They have a body, whether or not their text shows it. */
export const isStructured = ({ regions }: OpFacts, name: string): boolean =>
  dialectOf(name) === "linalg" && regions.length > 0;

/** The operands that a structured op writes to, which its text lists in `outs`. They come last. */
export const outputsOf = (op: OpView): readonly Part[] => op.values(op.facts?.operands.at(-1)?.name ?? "");

export const linalgExample = (op: string, input: string, output: string, rest = ""): string =>
  inFunction(
    `%in: memref<4x${input}>, %out: memref<4x${output}>`,
    ...`${op} ins(%in : memref<4x${input}>) outs(%out : memref<4x${output}>)${rest}`.split("\n"),
  );
