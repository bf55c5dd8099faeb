import { type Weight, weightsAmong } from "../../../analysis/weights.ts";
import type { Module } from "../../../ast/operation.ts";
import { counted } from "../../../diagnostics/wording.ts";
import { MIN_WEIGHT_ELEMENTS } from "../../../targets/weight-quantizer.ts";
import type { Finding } from "../../finding.ts";
import type { RuleContext } from "../../rule.ts";

export const WEIGHT_OPTIONS = {
  minElements: { default: MIN_WEIGHT_ELEMENTS, description: "The quantizer's min_num_elements_for_weights." },
};

/** A finding for each weight that is large enough to quantize, and that the quantizer skips for this reason. */
export function skippedWeights(
  module: Module,
  { options, viewOf }: RuleContext<{ minElements: number }>,
  reason: Weight["skippedFor"],
  describe: (weight: Weight) => Finding,
): Finding[] {
  return weightsAmong(module.ops)
    .filter(({ elements, skippedFor }) => skippedFor === reason && elements >= options.minElements)
    .map((weight) => ({
      at: viewOf(weight.use.op).operand(weight.use.operand),
      label: `stays ${weight.element.text}`,
      related: [{ at: weight.op, message: `this weight has ${counted(weight.elements, "element")}` }],
      ...describe(weight),
    }));
}
