// Sharded programs that grow with a count of ops.

const V = "tensor<1xf32>";
const lines = (count: number, line: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => line(at)).join("\n");

const sum = (result: string, operand: string) => `${result} = "stablehlo.all_reduce"(${operand}) ({
^bb0(%a: tensor<f32>, %b: tensor<f32>):
  %c = stablehlo.add %a, %b : tensor<f32>
  stablehlo.return %c : tensor<f32>
}) {replica_groups = dense<[[0, 1, 2, 3]]> : tensor<1x4xi64>, use_global_device_ids,
    channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>} : (${V}) -> ${V}`;

const manual = (count: number, step: (at: number) => string) => `sdy.mesh @mesh = <["data"=4]>
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = sdy.manual_computation(%x) in_shardings=[<@mesh, [{"data"}]>] out_shardings=[<@mesh, [{"data"}]>]
      manual_axes={"data"} (%v0: ${V}) {
${lines(count, step)}
    sdy.return %v${count} : ${V}
  } : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
func.func private @layer(%v: ${V}) -> ${V} {
${sum("%total", "%v")}
  %next = stablehlo.multiply %total, %v : ${V}
  return %next : ${V}
}`;

export const GROWING_SHARDED: Readonly<Record<string, (count: number) => string>> = {
  "more sums in a manual computation": (count) =>
    manual(count / 4, (at) => `${sum(`%s${at}`, `%v${at}`)}\n%v${at + 1} = stablehlo.multiply %s${at}, %v0 : ${V}`),
  "more calls in a manual computation": (count) =>
    manual(count, (at) => `%v${at + 1} = func.call @layer(%v${at}) : (${V}) -> ${V}`),
  "more shardings": (count) => `sdy.mesh @mesh = <["data"=4]>
func.func @main(%v0: tensor<4xf32>) {
${lines(count, (at) => `%v${at + 1} = sdy.sharding_constraint %v${at} <@mesh, [{"data"}]> : tensor<4xf32>`)}
  return
}`,
};
