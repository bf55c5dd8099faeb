import { isNotANumber } from "../../analysis/numbers/idioms.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { hloExample } from "../checks/precision/examples.ts";
import { showNumber } from "../checks/precision/rounding.ts";
import { forOperators, forSmallTerms, inputPlace } from "../checks/precision/terms.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule, type RuleContext } from "../rule.ts";

/** These pass over a NaN, so it is the right number to start them from. */
const ignoresNaN = ({ op }: Term): boolean => /^arith\.m..numf$/.test(op.name);

/** The reducers of other dialects may ignore a NaN too. */
const startsFromInput = ({ operator, op }: Term): boolean =>
  (operator !== "max" && operator !== "min") || /^(stablehlo|mhlo)\./.test(op.name);

function limitedByNaN(term: Term, context: RuleContext): Finding | undefined {
  const { op, format, typeName, inputs } = term;
  if (!format || format.hasInfinity || ignoresNaN(term) || !startsFromInput(term)) return undefined;
  const index = inputs.findIndex(isNotANumber);
  const limit = inputs[index];
  if (!limit) return undefined;
  return {
    at: inputPlace(term, index, context),
    message: `${op.name} compares its ${typeName} data with a constant NaN, so every result is NaN`,
    label: "is NaN",
    related: [{ at: limit.core.op, message: "the constant is written here" }],
    notes: [`${typeName} has no infinity, and tracing turns one into NaN`],
    help: `use ±${showNumber(format.largest)}, the largest finite ${typeName}, or compare in a wider type`,
  };
}

const floorExample = (floor: string) =>
  hloExample("tensor<8xf8E4M3FN>", `%floor = constant dense<${floor}>`, "%0 = maximum %x, %floor");

export const nanLimit = defineRule({
  id: "precision/nan-limit",
  severity: "warning",
  stage: "advice",
  summary: "In a float type without infinities, a maximum, a minimum or a clamp should not have NaN for its limit.",
  why: "A search for the largest element starts from -infinity, and an open side of a clamp is written as infinity. In f8E4M3FN and its kin that constant is NaN, which wins every comparison and becomes the whole result.",
  examples: examplePair(floorExample, "0xFF", "-448.0"),
  checkModule: forSmallTerms(forOperators(["max", "min", "maximum", "minimum", "clamp"], limitedByNaN)),
});
