import { inFunction } from "../../example.ts";

interface ReduceExample {
  readonly type?: string;
  readonly size?: number;
  readonly instance?: number;
  readonly merge?: string;
  readonly final?: string;
}

/** One tf.CollectiveReduce of group 1 for each member, each on a device of its own. */
export function reduceExample(...members: ReduceExample[]): string {
  const args = members.map(({ type = "f32" }, at) => `%x${at}: tensor<16x${type}>`);
  const ops = members.map(
    ({ type = "f32", size = 2, instance = 7, merge = "Add", final = "Id" }, at) =>
      `  %${at} = "tf.CollectiveReduce"(%x${at}) {
    group_size = ${size}, group_key = 1, instance_key = ${instance}, merge_op = "${merge}", final_op = "${final}",
    subdiv_offsets = [0], device = "/device:CPU:${at}"
  } : (tensor<16x${type}>) -> tensor<16x${type}>`,
  );
  return `func.func @step(${args.join(", ")}) {\n${ops.join("\n")}\n  return\n}`;
}

/** A StableHLO sum over two replicas, of eight f32 values. */
export const regionExample = (op: string, accumulator: string, length: number, attributes = ""): string =>
  `func.func @step(%x: tensor<8xf32>) -> tensor<${length}x${accumulator}> {
  %0 = "stablehlo.${op}"(%x) ({
  ^bb0(%a: tensor<${accumulator}>, %b: tensor<${accumulator}>):
    %sum = stablehlo.add %a, %b : tensor<${accumulator}>
    stablehlo.return %sum : tensor<${accumulator}>
  }) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>${attributes}}
    : (tensor<8xf32>) -> tensor<${length}x${accumulator}>
  return %0 : tensor<${length}x${accumulator}>
}`;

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
