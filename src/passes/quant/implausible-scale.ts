import { searchForward } from "../../analysis/flow.ts";
import { logLossOf, quotientExcessOf, rsqrtExcessOf } from "../../analysis/int8/function-measures.ts";
import type { Operation } from "../../ast/operation.ts";
import { showReal } from "../../diagnostics/real-numbers.ts";
import { inDialect } from "../../dialects/op-names.ts";
import { oncePerCause } from "../checks/cause.ts";
import { quantTypeExample } from "../checks/quant/examples.ts";
import { LIMITS } from "../checks/quant/harm.ts";
import { locateUse, type TypeUse, usesOfType, validTypesOf } from "../checks/quant/type-uses.ts";
import { ofChannel, setInAlias } from "../checks/quant/wording.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

/** What the flatbuffer importer writes for a scale of 0, which an all-zero constant may have. */
const IMPORTED_ZERO_SCALE = 2 ** -126;

const isCoarseNearZero = (op: Operation): boolean =>
  (logLossOf(op)?.value ?? 0) > LIMITS.logLoss ||
  (rsqrtExcessOf(op)?.value ?? 0) > LIMITS.rsqrtExcess ||
  (quotientExcessOf(op)?.value ?? 0) > LIMITS.quotientExcess;

/** The ops that make a variance or a power of the data. */
const STATISTICS = new Set(inDialect("tfl", "mean", "sum", "add", "sqrt", "reshape", "quantize", "dequantize"));

const coarseUseOf = searchForward(
  ({ op }) => isCoarseNearZero(op),
  ({ op }) => STATISTICS.has(op.name),
);

/** Whether data of very different sizes has set the scale, and not a mask. quant/coarse-near-zero reports that. */
function comesOfWideData({ op, side, index }: TypeUse): boolean {
  const value = (side === "operand" ? op.operands : op.results)[index];
  return isCoarseNearZero(op) || coarseUseOf(value) !== undefined;
}

function hazardOf(scale: number, steps: number): [effect: string, help: string] {
  if (Number.isNaN(scale))
    return ["its values mean nothing", "find the NaN in the weights or the calibration data, and calibrate again"];
  if (scale < 1) {
    const help = "the tensor was zero throughout calibration: calibrate on data that reaches it";
    return [`its whole range spans ${showReal(scale * steps, 3)}`, help];
  }
  return [
    `any value below ${showReal(scale / 2, 3)} rounds to 0`,
    "a huge mask or padding value has set the range: replace it with a small one, such as -30 before a softmax, or leave this op in float",
  ];
}

export const implausibleScale = defineRule({
  id: "quant/implausible-scale",
  severity: "warning",
  stage: "runtime",
  summary: "A scale is a number, and of a size that real data can have.",
  why: "Calibration takes whatever it sees. One NaN, or one mask or padding value such as -1e9, sets the tensor's range, and every real value then rounds to the zero point. No verifier or converter objects. A large scale on the way to a log, an rsqrt or a divisor that loses its small values is left to quant/coarse-near-zero.",
  options: {
    largestScale: { default: LIMITS.largestScale, description: "A scale above this is reported." },
    smallestScale: {
      default: 1e-20,
      description: "A per-tensor scale below this is reported, with up to 16 bits of storage.",
    },
  },
  examples: examplePair(quantTypeExample, "uniform<i8:f32, 3.9e+6:127>", "uniform<i8:f32, 0.05:127>"),
  checkModule(module, context) {
    const { smallestScale, largestScale } = context.options;
    return oncePerCause(validTypesOf(module), (type) => {
      const { scales, storage } = type;
      // Dead channels and the biases behind them have tiny scales, and do no harm.
      const least = scales.length === 1 && storage && storage.width <= 16 ? smallestScale : 0;
      const channel = scales.findIndex(
        (each) => !(each >= least && each <= largestScale) && each !== IMPORTED_ZERO_SCALE,
      );
      const scale = scales[channel];
      const [use] = scale === undefined ? [] : usesOfType(module, type);
      if (scale === undefined || !storage || !use) return undefined;
      if (scale > largestScale && comesOfWideData(use)) return undefined;
      const { at, name } = locateUse(use, context);
      const [effect, help] = hazardOf(scale, storage.max - storage.min);
      const message = `scale${ofChannel(channel, scales.length)} of ${name} is ${showReal(scale, 3)}, so ${effect}`;
      // One mask gives about the same scale to its constant, and to every tensor that it is added to.
      const key = scale > largestScale ? showReal(scale, 2) : type;
      return { key, at, message, related: setInAlias(module, type, "the scale"), help };
    });
  },
});
