import { perTensorOf } from "../../ast/quantized.ts";
import { quantizedElementOf } from "../../ast/type-queries.ts";
import { showReal } from "../../diagnostics/real-numbers.ts";
import { inDialect } from "../../dialects/op-names.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { forOps } from "../checks/combine.ts";
import { quantized } from "../checks/quant/examples.ts";
import { ABORTS, REFUSED, resultScaleTooSmall } from "../checks/quant/wording.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

/** The scale of an 8-bit tensor, as the kernel has it. */
function scaleOf(part: Part) {
  const parameters = perTensorOf(part);
  return parameters?.storage.width === 8 ? Math.fround(parameters.scale) : undefined;
}

/** `least` gives the bound on the result scale, from the largest scale of an operand. */
const resultScaleAbove =
  (least: (operandScale: number) => number, effect: string): Check =>
  (op) => {
    const [scale, widest] = [scaleOf(op.result()), Math.max(...op.operands.map((each) => scaleOf(each) ?? Number.NaN))];
    if (scale === undefined || !(scale <= least(widest))) return undefined;
    return {
      ...resultScaleTooSmall(op, scale, least(widest), widest),
      notes: [effect],
      help: "calibrate on data for which this result is not almost zero, or keep the op in float",
    };
  };

/** The largest bound of each fused activation, which the kernel quantizes into an i32. */
const CLAMPS: Readonly<Record<string, number>> = { RELU: 0, RELU6: 6, RELU_N1_TO_1: 1 };

function clampFits(op: OpView) {
  const activation = op.attribute("fused_activation_function").string ?? "";
  const [bound, scales] = [CLAMPS[activation], quantizedElementOf(op.result().type)?.scales];
  const scale = scales?.length === 1 ? scales[0] : undefined;
  if (bound === undefined || scale === undefined || bound / scale <= 2 ** 31 * 1.001) return undefined;
  return {
    at: op.result(),
    message: `result scale of ${op.name} is ${showReal(scale, 3)}, in which the bound ${bound} of its fused ${activation} does not fit 32 bits`,
    notes: [REFUSED],
    help: "calibrate on data for which this result is not almost zero, or remove the dead layer",
  };
}

/** The reference kernels shift beta × scale up by 26 bits, and assert that the product is above 1. */
const LEAST_SOFTMAX_STEP = 2 ** -26;

const logitsRescale: Check = (op, { targets }) => {
  const [logits, beta] = [op.operand(0), op.name === "tfl.softmax" ? op.attribute("beta").float : 1];
  const step = Math.fround(beta ?? Number.NaN) * (scaleOf(logits) ?? Number.NaN);
  if (!(step <= LEAST_SOFTMAX_STEP)) return undefined;
  return {
    at: logits,
    severity: targets.includes("tflite-micro") ? "error" : "warning",
    message: `input scale of ${op.name}${beta === 1 ? "" : ", times beta,"} is ${showReal(step, 3)}, but must be above ${showReal(LEAST_SOFTMAX_STEP, 3)}`,
    notes: ["TFLite's reference kernels, which Micro uses, abort the process; its optimized ones run the op"],
    help: "calibrate on data for which these logits are not almost zero, and with trained weights",
  };
};

const hardSwishTo = (scale: string) =>
  exampleOf("tfl.hard_swish", [quantized("4", "i8", "0.5")], quantized("4", "i8", scale));

export const rescaleLimit = defineRule({
  id: "quant/rescale-limit",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary:
    "The scales of hard_swish, squared_difference, softmax and an op with a fused clamp are ones that the kernel can reach.",
  why: "These kernels rescale in fixed point, with a multiplier that must stay below 1 or a bound that must fit 32 bits. The converter makes such a tiny scale for a result that was almost zero throughout calibration, and the interpreter then refuses the op or aborts. Only the reference kernels abort on a softmax, so that is a warning unless tflite-micro is a target.",
  references: [
    "litert:tflite/kernels/activations.cc",
    "litert:tflite/kernels/squared_difference.cc",
    "litert:tflite/kernels/kernel_util.cc",
    "tflite-micro:tensorflow/lite/micro/kernels/softmax_common.cc",
  ],
  examples: examplePair(hardSwishTo, "0.001", "0.25"),
  checks: {
    "tfl.hard_swish": resultScaleAbove((scale) => scale / 128, REFUSED),
    "tfl.squared_difference": resultScaleAbove((scale) => (2 * scale) ** 2 / 2 ** 14, ABORTS),
    ...forOps(inDialect("tfl", "softmax", "log_softmax"), logitsRescale),
    ...forOps(
      inDialect("tfl", "add", "sub", "mul", "conv_2d", "depthwise_conv_2d", "transpose_conv", "fully_connected"),
      clampFits,
    ),
  },
});
