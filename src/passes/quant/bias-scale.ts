import { writtenValues } from "../../analysis/constants.ts";
import { isModelFile } from "../../analysis/flatbuffer.ts";
import { checksBiasScale, type Layer, type LayerTensor, scaleAsRead } from "../../analysis/tflite-layer.ts";
import { definingOp } from "../../ast/navigation.ts";
import { perTensorOf } from "../../ast/quantized.ts";
import { showApart, showReal } from "../../diagnostics/real-numbers.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { convolution, quantized } from "../checks/quant/examples.ts";
import { onLayers } from "../checks/quant/layers.ts";
import { ofChannel, REFUSED, setInAlias } from "../checks/quant/wording.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule, type RuleContext } from "../rule.ts";

/** The gap that the checking kernels allow in the bias scale, as a share of the output scale. */
const KERNEL_TOLERANCE = 0.02;

/** Below this a product of two scales has lost its precision in f32, and the channel is dead. */
const SMALLEST_NORMAL = 2 ** -126;

/** The scales of each output channel. None unless the weights and the bias agree on the number of channels. */
function channelsOf(inputScale: number, weights: readonly number[], bias: readonly number[]) {
  if (weights.length > 1 && bias.length > 1 && weights.length !== bias.length) return [];
  return Array.from({ length: Math.max(weights.length, bias.length) }, (_, index) => {
    const [weightScale = 0, found = 0] = [weights[index % weights.length], bias[index % bias.length]];
    const gapInF32 = Math.abs(Math.fround(inputScale) * Math.fround(weightScale) - Math.fround(found));
    return { index, weightScale, found, gapInF32, expected: inputScale * weightScale };
  });
}

/** The kernel reads 0 for a tensor that has no single scale, and its check of the bias scale may fail on that. */
function unreadScale(layer: Layer, op: OpView): Finding | undefined {
  const { input, weights, bias, output } = layer;
  const culprit = [output, bias, weights].find((tensor) => scaleAsRead(tensor) === 0);
  if (!culprit || !checksBiasScale(layer)) return undefined;
  const gap = Math.abs(scaleAsRead(input) * scaleAsRead(weights) - scaleAsRead(bias)) / scaleAsRead(output);
  // A dump shows an i64 bias as a plain integer, although it has a scale.
  if (gap <= KERNEL_TOLERANCE || (bias.storage === "i64" && !isModelFile(op.module))) return undefined;
  return {
    at: culprit.part,
    message: `${culprit.part.name} of ${op.name} has no single positive scale, so the kernel reads 0, and its check of the bias scale fails`,
    notes: [REFUSED],
    help:
      culprit === output
        ? "quantize the result per tensor"
        : "give the weights and the bias the same number of scales, with bias scale = input scale × weight scale",
  };
}

/** Zero is zero in any scale, and the converter lets layers without a bias share one such tensor. */
const isAllZero = ({ part }: LayerTensor): boolean =>
  writtenValues(definingOp(part.value)?.attributes.get("value"))?.every((value) => value === 0) ?? false;

export const biasScale = defineRule({
  id: "quant/bias-scale",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "The bias scale of a TFLite layer is the input scale times the weight scale, in each channel.",
  why: "The kernels add the stored bias as if it had that scale. Per-tensor fully_connected and the uint8 convolutions refuse a gap above 2% of the output scale, which is an error. Every other gap passes, and silently rescales the bias, which is a warning.",
  references: ["litert:tflite/kernels/kernel_util.cc"],
  options: {
    tolerance: {
      default: 0.01,
      description: "The relative gap above which a bias scale that the kernel takes is reported.",
    },
  },
  examples: examplePair((scale) => convolution({ bias: quantized("2", "i32", scale) }), "0.04", "0.01"),
  checks: onLayers((layer, op, { options }: RuleContext<{ tolerance: number }>) => {
    const { kernel, input, weights, bias, output } = layer;
    const unread = unreadScale(layer, op);
    if (unread) return unread;
    const [inputScale, outputScale] = [perTensorOf(input.part)?.scale, perTensorOf(output.part)?.scale];
    if (inputScale === undefined || !weights.type || !bias.type) return undefined;
    const channels = channelsOf(inputScale, weights.type.scales, bias.type.scales);
    const checked = channels.length === 1 && kernel.refuses?.includes("bias-scale") && outputScale;
    const gap = checked ? (channels[0]?.gapInF32 ?? 0) / Math.fround(checked) : 0;
    const refused = gap > KERNEL_TOLERANCE;
    const wrong = channels.filter(
      ({ found, expected }) =>
        refused || (expected > SMALLEST_NORMAL && Math.abs(found / expected - 1) > options.tolerance),
    );
    const [first] = wrong;
    if (!first || (!refused && isAllZero(bias))) return undefined;
    const [found, expected] = showApart(first.found, first.expected);
    const effect = refused
      ? `${REFUSED}: the gap is ${showReal(gap, 3)} of the output scale (${showReal(outputScale ?? 0)}), and it allows ${KERNEL_TOLERANCE}`
      : `TFLite runs this op, and adds ${showReal(first.expected / first.found, 3)} times the bias that was meant`;
    return {
      at: bias.part,
      severity: refused ? "error" : "warning",
      message: `bias scale${ofChannel(first.index, channels.length)} of ${op.name} is ${found}, but input scale × weight scale is ${expected}`,
      label: `scale ${found}, expected ${showReal(inputScale)} × ${showReal(first.weightScale)} = ${expected}`,
      related: [
        ...setInAlias(op.module, bias.type, "the bias scale"),
        { at: input.part, message: `input scale ${showReal(inputScale)}` },
        { at: weights.part, message: `weight scale ${showReal(first.weightScale)}` },
      ],
      notes: wrong.length > 1 ? [effect, `${wrong.length} of the ${channels.length} channels are off`] : [effect],
      help: `requantize the bias with scale ${expected}; editing only the type would change what its values mean`,
    };
  }),
});
