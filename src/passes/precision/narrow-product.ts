import { exactRangeOf } from "../../analysis/numbers/evaluate.ts";
import { within } from "../../analysis/numbers/range.ts";
import { isSmallInteger } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { oncePerMessage } from "../checks/cause.ts";
import { overflowResult } from "../checks/precision/rounding.ts";
import { comesFromTensorFlow, finiteRangeOf, forOperators, forSmallTerms } from "../checks/precision/terms.ts";
import { exampleOf, examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const isEightBit = (term: Term) => isSmallInteger(term) || (term.type?.kind === "float" && term.type.width <= 8);

/** Data that is cast as it is stays near 1, and so do its products. Data that is scaled fills the type. */
const isCastUnscaled = ({ unmoved, core }: Term): boolean =>
  unmoved.operator === "convert" && !["multiply", "divide", "clamp", "maximum", "minimum"].includes(core.operator);

/** An elementwise product that is widened at once was meant to be wide. */
const isWidened = ({ users }: Term) =>
  users.length > 0 && users.every((user) => user.operator === "convert" && !isEightBit(user));

function narrow(term: Term): Finding | undefined {
  const { type, format, typeName, op, operator } = term;
  const [left, right] = term.inputs;
  if (!type || !left || !right || !isEightBit(term) || !isEightBit(left) || !isEightBit(right)) return undefined;
  if (format && isCastUnscaled(left) && isCastUnscaled(right)) return undefined;
  if (operator === "multiply" && (!isWidened(term) || left.constant !== undefined || right.constant !== undefined))
    return undefined;
  const held = finiteRangeOf(type, format);
  const exact = exactRangeOf(term);
  // Constants are computed exactly, and precision/range-overflow reports what the program's own numbers reach.
  if (within(exact, held) || exact.reached || (left.core.operator === "constant" && right.core.operator === "constant"))
    return undefined;
  const factor = Math.floor(Math.sqrt(held.greatest) * (format ? 1.1 : 1)) + 1;
  const wide = format ? "f32" : "i32";
  return {
    at: op,
    message: `${op.name} multiplies 8-bit numbers into ${typeName}, which ends at ${held.greatest}: one product of ${factor} and ${factor} ${format ? `is ${overflowResult(1, format)}` : "wraps round"}`,
    help:
      operator === "multiply" || comesFromTensorFlow(term)
        ? `cast the operands to ${wide} first`
        : `ask for a wide result: in JAX, \`preferred_element_type=jnp.${format ? "float32" : "int32"}\``,
  };
}

const dotExample = (element: string) =>
  exampleOf("stablehlo.dot", ["tensor<4x64xi8>", "tensor<64x4xi8>"], `tensor<4x4x${element}>`);

export const narrowProduct = defineRule({
  id: "precision/narrow-product",
  severity: "warning",
  stage: "advice",
  summary: "A product of 8-bit numbers should have a wider result.",
  why: "Quantized operands are scaled to fill their type, so nearly every product of two is too large for it. In f8E4M3FN 99.7% of the results are NaN, and in i8 they wrap round. JAX gives a product the type of its operands unless it is asked for another. Quantized types, which carry their scales, are not reported.",
  examples: examplePair(dotExample, "i8", "i32"),
  checkModule: oncePerMessage(forSmallTerms(forOperators(["dot", "convolution", "multiply"], narrow))),
});
