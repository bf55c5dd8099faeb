import { exampleOf } from "../../example.ts";

export const concatenationExample = (second: string, result: string) =>
  exampleOf(
    "tfl.concatenation",
    ["tensor<2x3xf32>", second],
    result,
    'axis = 0 : i32, fused_activation_function = "NONE"',
  );

export const reshapeExample = (sizes: string, result: string) =>
  exampleOf("tfl.reshape", ["tensor<6xf32>", `dense<${sizes}> : tensor<2xi32>`], result);
