import { RESCALERS, rescalingOf } from "../../analysis/int8/function-measures.ts";
import { perTensorOf } from "../../ast/quantized.ts";
import { showRange, showReal } from "../../diagnostics/real-numbers.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { firstFinding, forOps } from "../checks/combine.ts";
import { quantized } from "../checks/quant/examples.ts";
import { LIMITS } from "../checks/quant/harm.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule, type RuleContext } from "../rule.ts";

const requantizing = (scale: string) => {
  const result = quantized("8", "i8", `${scale}:-128`);
  return exampleOf("tfl.quantize", [quantized("8", "i8", "0.00390625:-128")], result, `qtype = ${result}`);
};

function keepsSteps(op: OpView, { options }: RuleContext<{ fewestSteps: number }>) {
  if (!perTensorOf(op.result())) return undefined;
  return firstFinding(op.operands, (operand) => {
    const rescaling = rescalingOf(operand.value, op.result().value);
    if (!rescaling || !(rescaling.value < options.fewestSteps)) return undefined;
    const { from, to, value: steps } = rescaling;
    const left =
      steps < 1 ? "nearly all the values become one" : `about ${Math.round(steps) + 1} distinct values are left`;
    return {
      at: operand,
      message: `${op.name} rescales values in ${showRange(from.range)} to scale ${showReal(to.scale, 3)}, where that whole range is ${showReal(steps, 2)} steps`,
      label: `scale ${showReal(from.scale)}`,
      notes: [`the result's range is ${showRange(to.range)}, so ${left}`],
      help: "keep this tensor apart from the wide one whose scale it must share, bring both to one range first, or use int16",
    };
  });
}

export const collapsedRange = defineRule({
  id: "quant/collapsed-range",
  severity: "warning",
  stage: "runtime",
  summary: "Requantizing leaves a tensor enough distinct values.",
  why: "Ops such as concatenation need one scale for all their operands, so the quantizer rescales each to the widest. Scores in [0, 1] joined to box coordinates in [0, 640] then all come out as 0, with no diagnostic.",
  options: {
    fewestSteps: {
      default: LIMITS.fewestSteps,
      description: "A range that covers fewer steps of the new scale is reported.",
    },
  },
  examples: examplePair(requantizing, "2.5", "0.0078125"),
  checks: forOps(RESCALERS, keepsSteps),
});
