import { isFromFlatbuffer } from "../../../analysis/flatbuffer.ts";
import type { Operation } from "../../../ast/operation.ts";
import { showApart, showReal } from "../../../diagnostics/real-numbers.ts";
import { orList } from "../../../diagnostics/wording.ts";
import { examplePair } from "../../example.ts";
import { defineRule } from "../../rule.ts";
import { convolution, quantized } from "../examples.ts";
import { aliasRemark } from "../types/alias.ts";
import { perTensorOf } from "../types/uniform.ts";
import { ofChannel, REFUSED } from "../wording.ts";
import { isLayer, isRefused, layerOf } from "./layer.ts";

const withBias = (parameters: string) => convolution({ bias: quantized("2", "i32", parameters) });

export const biasStorage = defineRule({
  id: "quant/bias-storage",
  severity: "error",
  verifier: false,
  runtime: true,
  summary:
    "The bias of a TFLite layer is i32 for an 8-bit input, i64 or i32 for an int16 input, and f32 for a float one.",
  why: "The bias is added to the accumulator as it is, so the interpreter refuses one of another type; only an 8-bit fully_connected lets i64 through and misreads it, which is a warning. With int16 input, depthwise_conv_2d takes only i64. A dump of a .tflite file shows an i64 bias in the narrowest type that holds its values, so there any integer passes.",
  examples: examplePair((bias) => convolution({ bias }), "tensor<2xf32>", quantized("2", "i32", "0.01")),
  ops: isLayer,
  check(op, { report }) {
    const layer = layerOf(op);
    if (!layer || !isRefused(layer.bias.storage, layer.kernel.bias)) return;
    const { kernel, input, bias } = layer;
    if (input.storage === "i16" && bias.type && isFromFlatbuffer(op)) return;
    const misread = bias.storage === kernel.misreadsBias;
    report({
      op,
      part: bias.part,
      severity: misread ? "warning" : "error",
      message: `bias of ${op.name} is stored as ${bias.storage}, but its kernel for ${input.storage} input takes ${orList(kernel.bias)}`,
      notes: [misread ? `the kernel reads its bytes as ${kernel.bias[0]}, and computes a wrong result` : REFUSED],
      help: input.type
        ? `quantize the bias to ${kernel.bias[0]}, with zero point 0 and scale = input scale × weight scale`
        : "keep the bias in f32, even where the weights are quantized",
    });
  },
});

export const biasZeroPoint = defineRule({
  id: "quant/bias-zero-point",
  severity: "error",
  verifier: false,
  runtime: true,
  summary: "The bias of a TFLite layer has zero point 0.",
  why: "The kernels add the stored bias to the accumulator and subtract nothing. The convolutions refuse a per-tensor bias with another zero point, which is an error. Elsewhere it is ignored and the result is wrong, which is a warning.",
  examples: examplePair(withBias, "0.01:40", "0.01"),
  ops: isLayer,
  local: true,
  check(op, { module, report }) {
    const layer = layerOf(op);
    const { scales = [], zeroPoints = [] } = layer?.bias.type ?? {};
    const channel = zeroPoints.findIndex((each) => each !== 0);
    const [zeroPoint, scale = 0] = [zeroPoints[channel], scales[channel]];
    if (!layer || zeroPoint === undefined) return;
    const refused = zeroPoints.length === 1 && layer.kernel.refuses?.includes("bias-zero-point");
    report({
      op,
      part: layer.bias.part,
      severity: refused ? "error" : "warning",
      message: `bias zero point${ofChannel(channel, zeroPoints.length)} of ${op.name} is ${zeroPoint}, but must be 0`,
      related: aliasRemark(module, layer.bias.type, "the zero point"),
      notes: [refused ? REFUSED : `the kernel ignores it, so the result is off by ${showReal(zeroPoint * scale, 3)}`],
      help: "subtract the zero point from the stored values, and set it to 0",
    });
  },
});

/** The share of the output scale by which the kernels that check at all let the bias scale miss. */
const KERNEL_TOLERANCE = 0.02;

/** Below this a product of two scales has lost its precision in f32, and the channel is dead. */
const SMALLEST_NORMAL = 2 ** -126;

/** Each output channel's scales. Undefined unless all three operands are quantized, for one number of channels. */
function channelsOf(op: Operation) {
  const layer = layerOf(op);
  const inputScale = perTensorOf(layer?.input.value)?.scale;
  const [weights, bias] = [layer?.weights.type?.scales, layer?.bias.type?.scales];
  if (!layer || inputScale === undefined || !weights || !bias) return undefined;
  if (weights.length > 1 && bias.length > 1 && weights.length !== bias.length) return undefined;
  const channels = Array.from({ length: Math.max(weights.length, bias.length) }, (_, index) => {
    const weightScale = weights[index % weights.length] ?? 0;
    return { index, weightScale, expected: inputScale * weightScale, found: bias[index % bias.length] ?? 0 };
  });
  return { ...layer, inputScale, channels };
}

export const biasScale = defineRule({
  id: "quant/bias-scale",
  severity: "error",
  verifier: false,
  runtime: true,
  summary: "The bias scale of a TFLite layer is the input scale times the weight scale, in each channel.",
  why: "The kernels add the stored bias as if it had that scale. Per-tensor fully_connected and the uint8 convolutions refuse a gap above 2% of the output scale, which is an error. Every other gap passes, and silently rescales the bias, which is a warning.",
  options: {
    tolerance: {
      default: 0.01,
      description: "The relative gap above which a bias scale that the kernel takes is reported.",
    },
  },
  examples: examplePair(withBias, "0.04", "0.01"),
  ops: isLayer,
  local: true,
  check(op, { module, options, report }) {
    const layer = channelsOf(op);
    if (!layer) return;
    const { kernel, input, weights, bias, inputScale, channels } = layer;
    const outputScale = perTensorOf(op.results[0])?.scale;
    const checked = channels.length === 1 && kernel.refuses?.includes("bias-scale") && outputScale;
    const gapOf = ({ weightScale, found }: (typeof channels)[number]) =>
      checked
        ? Math.abs(Math.fround(inputScale) * Math.fround(weightScale) - Math.fround(found)) / Math.fround(checked)
        : 0;
    const wrong = channels.filter(
      (each) =>
        gapOf(each) > KERNEL_TOLERANCE ||
        (each.expected > SMALLEST_NORMAL && Math.abs(each.found / each.expected - 1) > options.tolerance),
    );
    const [first] = wrong;
    if (!first) return;
    const refused = gapOf(first) > KERNEL_TOLERANCE;
    const [found, expected] = showApart(first.found, first.expected);
    report({
      op,
      part: bias.part,
      severity: refused ? "error" : "warning",
      message: `bias scale${ofChannel(first.index, channels.length)} of ${op.name} is ${found}, but input scale × weight scale is ${expected}`,
      label: `scale ${found}, expected ${showReal(inputScale)} × ${showReal(first.weightScale)} = ${expected}`,
      related: [
        ...aliasRemark(module, bias.type, "the bias scale"),
        { op, part: input.part, message: `input scale ${showReal(inputScale)}` },
        { op, part: weights.part, message: `weight scale ${showReal(first.weightScale)}` },
      ],
      notes: [
        refused
          ? `${REFUSED}: the gap is ${showReal(gapOf(first), 3)} of the output scale (${showReal(outputScale ?? 0)}), and it allows ${KERNEL_TOLERANCE}`
          : `TFLite runs this op, and adds ${showReal(first.expected / first.found, 3)} times the bias that was meant`,
        ...(wrong.length > 1 ? [`${wrong.length} of the ${channels.length} channels are off`] : []),
      ],
      help: `requantize the bias with scale ${expected}; editing only the type would change what its values mean`,
    });
  },
});
