import { operatorOf } from "../../analysis/arithmetic.ts";
import { termsOf } from "../../analysis/numbers/numbers.ts";
import { findUser, isAny, isUsedOnlyAs } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { CASTS, CONSTANTS } from "../../analysis/op-classes.ts";
import { mayLeaveRange, outcomeOf, roundingOf } from "../../analysis/rounding.ts";
import { forOps } from "../checks/combine.ts";
import { castConstantExample } from "../checks/precision/examples.ts";
import { overflowResult, roundedConstant, showNumber } from "../checks/precision/rounding.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

/** Whether a user only needs a number below, or above, all others. An infinity then serves as well. */
function takesLimit({ operator, inputs, op }: Term, limit: Term, isLower: boolean): boolean {
  if (operator === "compare") return true;
  if (operator === "clamp") return inputs[isLower ? 1 : 2] === limit;
  if (operator === (isLower ? "maximum" : "minimum")) return true;
  if (operatorOf(op) !== "reduce" || inputs.indexOf(limit) < op.results.length) return false;
  // An arg-max selects among several results, and starts from such a limit too.
  return operator === (isLower ? "max" : "min") || operator === "argmax" || operator === "unknown";
}

const isOnlyLimit = (terms: readonly Term[], value: number): boolean =>
  terms.every((term) => isUsedOnlyAs(term, (user, used) => takesLimit(user, used, value < 0)));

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
    const terms = termsOf(op.result().value);
    const lost = outcomeOf(rounding).overflows.find((value) => !isOnlyLimit(terms, value));
    if (lost === undefined) return undefined;
    const finding = roundedConstant(
      op,
      rounding,
      showNumber(lost),
      `overflows to ${overflowResult(lost, rounding.format)}`,
    );
    const product = terms[0] && findUser(terms[0], isAny("multiply"))?.op;
    if (product) finding.related.push({ at: product, message: "multiplied here: 0 times infinity is NaN" });
    const largest = showNumber(rounding.format.largest);
    return {
      ...finding,
      label: `${rounding.type.text} ends at ${largest}`,
      help: `use a number within ±${largest}${lost < 0 && rounding.type.text === "f16" ? ", such as -1e4 for a mask" : ""}, or do this step in a wider type`,
    };
  }),
});
