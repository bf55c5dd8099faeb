import { inFunction } from "../../example.ts";

/** An all-reduce that adds up `operand` values in the type `sum`. `more` holds further attributes. */
export const allReduceExample = ({
  operand = "f32",
  sum = operand,
  result = sum,
  groups = "[[0, 1]]",
  more = "",
}: Record<string, string>) =>
  inFunction(
    `%x: tensor<4x${operand}>`,
    '%0 = "stablehlo.all_reduce"(%x) ({',
    `^bb0(%a: tensor<${sum}>, %b: tensor<${sum}>):`,
    `  %1 = "stablehlo.add"(%a, %b) : (tensor<${sum}>, tensor<${sum}>) -> tensor<${sum}>`,
    `  "stablehlo.return"(%1) : (tensor<${sum}>) -> ()`,
    `}) {replica_groups = dense<${groups}> : tensor<1x2xi64>${more}} : (tensor<4x${operand}>) -> tensor<4x${result}>`,
  );
