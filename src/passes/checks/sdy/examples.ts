import { inFunction } from "../../example.ts";

const EXAMPLE_MESH = 'sdy.mesh @mesh = <["data"=4, "model"=2]>';

/** A function of a matrix `%x` whose dimensions are split in this way. */
export const shardedExample = (dimensions: string, ...lines: string[]): string =>
  `${EXAMPLE_MESH}\n${inFunction(`%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, ${dimensions}>}`, ...lines)}`;

/** A manual computation on the shard `%part` of a vector, which returns `%out` with that sharding and type. */
export const manualExample = (sharding: string, type: string, ...lines: string[]): string =>
  `sdy.mesh @mesh = <["data"=2]>\n${inFunction(
    "%x: tensor<2xf32>",
    `%0 = sdy.manual_computation(%x) in_shardings=[<@mesh, [{"data"}]>] out_shardings=[<@mesh, [${sharding}]>]`,
    '    manual_axes={"data"} (%part: tensor<1xf32>) {',
    ...lines.map((line) => `  ${line}`),
    "  sdy.return %out : tensor<1xf32>",
    `} : (tensor<2xf32>) -> ${type}`,
  )}`;

/** The lines of a sum over the two devices of `manualExample`. */
export const psum = (result: string, operand: string): string[] => [
  `${result} = "stablehlo.all_reduce"(${operand}) ({`,
  "^bb0(%a: tensor<f32>, %b: tensor<f32>):",
  "  %sum = stablehlo.add %a, %b : tensor<f32>",
  "  stablehlo.return %sum : tensor<f32>",
  "}) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids,",
  "    channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>} : (tensor<1xf32>) -> tensor<1xf32>",
];
