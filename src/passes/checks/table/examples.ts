// Programs that the examples of several rules are made from.
import { exampleOf, inFunction } from "../../example.ts";

export const unary = (name: string, type: string, attributes?: string) => exampleOf(name, [type], type, attributes);

export const ncclAllReduce = (operand: string, result = operand, reduction = "sum") =>
  exampleOf(
    "tf.NcclAllReduce",
    [operand],
    result,
    `reduction = "${reduction}", num_devices = 2, shared_name = "grads"`,
  );

export const hloDequantize = (element: string) =>
  exampleOf("stablehlo.uniform_dequantize", [`tensor<2x${element}>`], "tensor<2xf32>");

export const maxPool = (padding: string) =>
  unary("tf.MaxPool", "tensor<1x8x8x3xf32>", `ksize = [1, 2, 2, 1], strides = [1, 1, 1, 1]${padding}`);

export const YIELD = '  "tf.Yield"() : () -> ()';

export const ifRegion = (...thenLines: string[]) =>
  inFunction(
    "%x: tensor<i1>",
    '"tf.IfRegion"(%x) ({',
    ...thenLines,
    "}, {",
    YIELD,
    "}) {is_stateless = true} : (tensor<i1>) -> ()",
  );

export const ncclReduce = (element: string, reduction = "sum") =>
  unary("tf.NcclReduce", `tensor<4x4x${element}>`, `reduction = "${reduction}"`);

export function quantizedMaxPool(element: string, padding = "SAME"): string {
  const values = [`tensor<1x4x4x2x${element}>`, "tensor<f32>", "tensor<f32>"];
  const attributes = `ksize = [1, 1, 1, 1], strides = [1, 1, 1, 1], padding = "${padding}"`;
  return exampleOf("tf.QuantizedMaxPool", values, values, attributes);
}
