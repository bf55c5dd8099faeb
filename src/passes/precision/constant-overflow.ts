import { operatorOf } from "../../analysis/arithmetic.ts";
import { searchForward, usedOnlyAs } from "../../analysis/flow.ts";
import { CASTS, CONSTANTS } from "../../analysis/op-classes.ts";
import { regionReduction } from "../../analysis/reducers.ts";
import { mayLeaveRange, overflowing, roundingOf } from "../../analysis/rounding.ts";
import type { Use } from "../../analysis/uses.ts";
import { forOps } from "../checks/combine.ts";
import { castConstantExample } from "../checks/precision/examples.ts";
import { roundedConstant, showNumber } from "../checks/precision/rounding.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

/** Whether the use only needs a number below, or above, all others. An infinity then serves as well. */
function takesLimit({ op, operand }: Use, side: "lower" | "upper"): boolean {
  const lower = side === "lower";
  switch (operatorOf(op)) {
    case "compare":
      return true;
    case "maximum":
      return lower;
    case "minimum":
      return !lower;
    case "clip":
      return operand === (lower ? 1 : 2);
    case "clamp":
      return operand === (lower ? 0 : 2);
    case "reduce":
    case "reduceWindow": {
      const result = operand - op.results.length;
      // An arg-max selects among several results, and starts from such a limit too.
      const reduction = regionReduction(op, result);
      return result >= 0 && (reduction === undefined || reduction === (lower ? "max" : "min"));
    }
    default:
      return false;
  }
}

const isLowerLimit = usedOnlyAs((use) => takesLimit(use, "lower"));
const isUpperLimit = usedOnlyAs((use) => takesLimit(use, "upper"));
const multiplication = searchForward(({ op }) => operatorOf(op) === "multiply");

export const constantOverflow = defineRule({
  id: "precision/constant-overflow",
  severity: "warning",
  stage: "advice",
  summary: "A constant should not become infinite when it is written in, or cast to, a float type.",
  why: "Neither the parser nor a cast warns of it: in f16 every number from 65520 up is infinity. The usual case is an attention mask of -1e9, which gives NaN when it is multiplied by 0 or fills a whole row of a softmax. A constant that only starts a max or min reduction, bounds a value or is compared is not reported, nor is an infinity written in hex.",
  examples: examplePair((value) => castConstantExample(value, "f32", "f16"), "-1.0e9", "-1.0e4"),
  checks: forOps([...CONSTANTS, ...CASTS], (op) => {
    const rounding = mayLeaveRange(op) && roundingOf(op.node);
    if (!rounding) return undefined;
    const result = op.result().value;
    const lost = overflowing(rounding).find((value) => !(value < 0 ? isLowerLimit : isUpperLimit)(result));
    if (lost === undefined) return undefined;
    const finding = roundedConstant(op, rounding, showNumber(lost), `overflows to ${lost < 0 ? "-" : ""}infinity`);
    const product = multiplication(result)?.op;
    if (product) finding.related.push({ at: product, message: "multiplied here: 0 times infinity is NaN" });
    const largest = showNumber(rounding.format.largest);
    return {
      ...finding,
      label: `${rounding.type.text} ends at ${largest}`,
      help: `use a number within ±${largest}${lost < 0 && rounding.type.text === "f16" ? ", such as -1e4 for a mask" : ""}, or do this step in a wider type`,
    };
  }),
});
