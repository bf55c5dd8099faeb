import { exampleOf, inFunction } from "../../example.ts";

/** Such as `tensor<4x!quant.uniform<i8:f32, 0.5>>`. Per-axis parameters begin with a colon. */
export const quantized = (shape: string, storage: string, parameters: string): string =>
  `tensor<${shape}x!quant.uniform<${storage}:f32${parameters.startsWith(":") ? "" : ", "}${parameters}>>`;

const HEALTHY = {
  input: quantized("1x4x4x2", "i8", "0.5:-3"),
  weights: quantized("2x1x1x2", "i8<-127:127>", "0.02"),
  bias: quantized("2", "i32", "0.01"),
  result: quantized("1x4x4x2", "i8", "0.25:7"),
};

/** An int8 convolution with some of its types replaced. */
export function convolution(types: Partial<typeof HEALTHY>): string {
  const { input, weights, bias, result } = { ...HEALTHY, ...types };
  const steps = ["dilation_h_factor", "dilation_w_factor", "stride_h", "stride_w"].map((name) => `${name} = 1 : i32`);
  return exampleOf(
    "tfl.conv_2d",
    [input, weights, bias],
    result,
    `${steps.join(", ")}, fused_activation_function = "NONE", padding = "SAME"`,
  );
}

/** A function that takes a tensor of a `!quant` type. */
export const quantTypeExample = (type: string) => `func.func private @consume(tensor<3x!quant.${type}>)`;

/** An int8 layer of three channels, with the scale of its input and its stored weights. */
export function denseLayer({ input = "0.05", weights = "[[127, -90], [40, 3], [-7, 88]]" }): string {
  const [x, w, y] = [quantized("1x2", "i8", input), quantized("3x2", "i8", "0.01"), quantized("1x3", "i8", "0.04")];
  const options = 'fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"';
  return inFunction(
    `%x: ${x}`,
    `%w = "tfl.pseudo_qconst"() {qtype = ${w}, value = dense<${weights}> : tensor<3x2xi8>} : () -> ${w}`,
    '%none = "tfl.no_value"() {value} : () -> none',
    `%y = "tfl.fully_connected"(%x, %w, %none) {${options}} : (${x}, ${w}, none) -> ${y}`,
  );
}

export const fakeQuantWith = (attributes: string) =>
  exampleOf("tf.FakeQuantWithMinMaxArgs", ["tensor<8xf32>"], "tensor<8xf32>", attributes);

export function quantizeV2({ min = "0.0", shape = "", attributes = "" }): string {
  const limit = `tensor<${shape}f32>`;
  const operands = ["tensor<4x2xf32>", `dense<${min}> : ${limit}`, `dense<6.0> : ${limit}`];
  return exampleOf("tf.QuantizeV2", operands, ["tensor<4x2x!tf_type.qint8>", limit, limit], attributes);
}

export function uniformQuantize({ scales = "tensor<f32>", zeroPoints = "tensor<i32>", axis = "-1", max = "127" }) {
  const attributes = `quantization_axis = ${axis} : i64, quantization_min_val = -128 : i64, quantization_max_val = ${max} : i64`;
  const operands = ["tensor<4x2xf32>", scales, zeroPoints];
  return exampleOf("tf.UniformQuantize", operands, "tensor<4x2x!tf_type.qint8>", attributes);
}

export const uniformQuantizeAlong = (axis: string) =>
  uniformQuantize({ scales: "tensor<2xf32>", zeroPoints: "tensor<2xi32>", axis });
