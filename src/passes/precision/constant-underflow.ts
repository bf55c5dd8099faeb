import { CASTS, CONSTANTS } from "../../analysis/op-classes.ts";
import { mayLeaveRange, outcomeOf, roundingOf } from "../../analysis/rounding.ts";
import { smallestNormal } from "../../ast/float-formats.ts";
import { forOps } from "../checks/combine.ts";
import { castConstantExample } from "../checks/precision/examples.ts";
import { roundedConstant, showNumber } from "../checks/precision/rounding.ts";
import { examplePair } from "../example.ts";
import { defineRule, type RuleContext } from "../rule.ts";

export const constantUnderflow = defineRule({
  id: "precision/constant-underflow",
  severity: "warning",
  stage: "advice",
  summary: "A constant should not become zero when it is written in, or cast to, a float type.",
  why: "Neither the parser nor a cast warns of it: in f16 every number up to 2^-25, about 3e-8, is 0. The usual case is an epsilon such as 1e-12, which then fails to guard its division, root or logarithm.",
  examples: examplePair((value) => castConstantExample(value, "f32", "f16"), "1.0e-12", "1.0e-4"),
  options: {
    minLostShare: {
      default: 0.25,
      description: "The share of a constant's non-zero numbers that a cast must lose. Weights always lose a few.",
    },
  },

  checks: forOps([...CONSTANTS, ...CASTS], (op, { options }: RuleContext<{ minLostShare: number }>) => {
    const rounding = mayLeaveRange(op) && roundingOf(op.node);
    if (!rounding) return undefined;
    const { firstVanishing, vanishingShare } = outcomeOf(rounding);
    if (firstVanishing === undefined || (rounding.source && vanishingShare < options.minLostShare)) return undefined;
    const { format } = rounding;
    return {
      ...roundedConstant(op, rounding, showNumber(firstVanishing), "underflows to 0"),
      label: `the smallest ${rounding.type.text} above zero is ${showNumber(format.smallestSubnormal, 2)}`,
      notes: ["flushed to zero, an epsilon guards nothing and a factor erases its product"],
      help: `use at least ${showNumber(smallestNormal(format), 2)}, the smallest normal ${rounding.type.text}, or do this step in a wider type`,
    };
  }),
});
