import { keepsElements, searchForward } from "../../analysis/flow.ts";
import { reachOf, whenSuspect } from "../../analysis/int8/layer-measures.ts";
import { DEAD_RANGE } from "../../analysis/int8/steps.ts";
import { isPublic, owningOp } from "../../ast/navigation.ts";
import type { Module, Operation } from "../../ast/operation.ts";
import { perTensorOf } from "../../ast/quantized.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import { showRange, showReal } from "../../diagnostics/real-numbers.ts";
import { inDialect } from "../../dialects/op-names.ts";
import { type Harm, oncePerCause } from "../checks/cause.ts";
import { denseLayer } from "../checks/quant/examples.ts";
import { LIMITS, quantizedOps } from "../checks/quant/harm.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const SAW_ZEROS = "calibration saw only zeros: make converter.representative_dataset yield real samples";

const JOINS = new Set(inDialect("tfl", "padv2", "concatenation", "pack", "select", "select_v2"));
const POOLS = new Set(inDialect("tfl", "max_pool_2d", "average_pool_2d"));

/** These ops have one scale throughout, so the range of a result that goes into one may be that of other data. */
const joinOf = searchForward(
  ({ op }) => JOINS.has(op.name),
  (use) => keepsElements(use) || POOLS.has(use.op.name),
);

function outOfReach(op: Operation, module: Module, leastReach: number): Harm | undefined {
  const reach = whenSuspect(reachOf, (value) => value < leastReach, op, module);
  if (!reach?.from.calibration) return undefined;
  const { from, gain, result, value } = reach;
  const { range, width } = reach.from.calibration;
  const sawZeros = width < DEAD_RANGE;
  if (!sawZeros && (result.step > LIMITS.largestScale || joinOf(op.results[0]))) return undefined;
  return {
    key: from.input,
    at: op,
    message: `the model's input was calibrated for ${showRange(range)}, and that whole range moves the result of ${op.name} by at most ${showReal(100 * value, 2)}% of its own`,
    related: [{ at: from.input, message: "anything outside that range is clipped" }],
    notes: [
      `input span ${showReal(from.span, 3)} × sum of a channel's weights ${showReal(gain, 3)} = ${showReal(from.span * gain, 3)}, and the result's range is ${showRange(result.range)}`,
    ],
    help: sawZeros
      ? SAW_ZEROS
      : "scale the samples of converter.representative_dataset as in training, such as to [0, 255] and not [0, 1]",
  };
}

/** An input that was calibrated on zeros needs no layer behind it to show that. */
function deadInput(op: Operation): Harm | undefined {
  const [input] = op.operands;
  const stored =
    op.name === "tfl.quantize" && dataTypeOf(input)?.kind === "float" ? perTensorOf(op.results[0]) : undefined;
  const func = input?.owner?.kind === "block" ? owningOp(input) : undefined;
  if (!stored || func?.name !== "func.func" || !isPublic(func) || stored.range[1] - stored.range[0] >= DEAD_RANGE)
    return undefined;
  return {
    key: input,
    at: op,
    message: `the model's input was calibrated for ${showRange(stored.range)}, at scale ${showReal(stored.scale, 3)}, which clips all real data`,
    help: SAW_ZEROS,
  };
}

export const narrowCalibration = defineRule({
  id: "quant/narrow-calibration",
  severity: "warning",
  stage: "advice",
  finishedOnly: true,
  summary: "The calibrated range of a model's input is wide enough to move its first layer.",
  why: "Calibration on zeros, or on [0, 1] for a model that takes [0, 255], gives an input range that clips all real data. The first layer shows it: its result is nearly all bias, and the input's whole range can move it by only a small share. Models with a share below 0.1 lost about 70 points of accuracy, and healthy ones had 0.78 or more.",
  options: {
    leastReach: {
      default: LIMITS.reach,
      description: "An input that can move a first layer's result by less than this share of its range is reported.",
    },
  },
  examples: examplePair((input) => denseLayer({ input }), "1.0e-4", "0.05"),
  checkModule(module, { options }) {
    const ops = quantizedOps(module);
    const inLayers = oncePerCause(ops, (op) => outOfReach(op, module, options.leastReach));
    return inLayers.length > 0 ? inLayers : oncePerCause(ops, deadInput);
  },
});
