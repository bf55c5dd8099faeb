import { operatorOf } from "../../analysis/arithmetic.ts";
import { constantOf } from "../../analysis/constants.ts";
import { numbersAround } from "../../analysis/numbers/numbers.ts";
import { findUser, isAny, isUsedOnlyAs, keepsNumbers } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { CONSTANTS } from "../../analysis/op-classes.ts";
import { writtenExtremes } from "../../analysis/rounding.ts";
import type { Module, Value } from "../../ast/operation.ts";
import { forTerms, inputPlace, smallNumbersOf } from "../checks/precision/terms.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule, type RuleContext } from "../rule.ts";

const maskExample = (mask: string): string => `func.func @mask(%is_pad: tensor<8xf16>) -> tensor<8xf16> {
  %big = stablehlo.constant dense<${mask}> : tensor<8xf16>
  %0 = stablehlo.multiply %is_pad, %big : tensor<8xf16>
  return %0 : tensor<8xf16>
}`;

const masksScores = (product: Term): boolean =>
  findUser(product, isAny("add", "subtract", "softmax"), keepsNumbers) !== undefined;

/** Whether an infinite constant may reach a product. This quick test spares most modules the analysis of their numbers. */
function mayMultiplyInfinity({ ops }: Module): boolean {
  const infinite = new Set<Value>();
  return ops.some((op) => {
    const isInfinite =
      op.operands.length === 0
        ? CONSTANTS.has(op.name) && writtenExtremes(op.attributes).infinity
        : infinite.size > 0 && op.operands.some((value) => infinite.has(value));
    if (!isInfinite) return false;
    const operator = operatorOf(op);
    if (op.wrappedBy || operator === undefined || operator === "multiply") return true;
    if (op.results[0] && (operator === "constant" || operator === "convert" || operator === "move"))
      infinite.add(op.results[0]);
    return false;
  });
}

function infiniteOperand(product: Term, index: number, context: RuleContext): Finding | undefined {
  if (product.inputs[index]?.core.operator !== "constant") return undefined;
  const { op, typeName, inputs } = product;
  const [constant, other] = [inputs[index]?.core, inputs[1 - index]];
  const infinity = constant && writtenExtremes(constant.op.attributes).infinity;
  if (!infinity || !other || !product.format || other.range.least > 0 || other.range.greatest < 0) return undefined;
  if (constantOf(other.value)?.values.every(Boolean) || isUsedOnlyAs(product, isAny("select"))) return undefined;
  const shown = infinity < 0 ? "-infinity" : "infinity";
  const isScale = infinity > 0 && (product.count === 1 || !masksScores(product));
  const example = isScale ? "a loss scale of 65536" : "a mask of -1e9";
  return {
    at: inputPlace(product, index, context),
    message: `${op.name} multiplies by a constant ${shown} in ${typeName}, which gives NaN wherever the other operand is 0`,
    label: `is ${shown}`,
    related: [{ at: constant.op, message: "the constant is written here" }],
    notes: typeName === "f16" ? [`tracing turns any number beyond 65504, such as ${example}, into this`] : [],
    help: isScale
      ? "cast to f32 before you scale: a loss is scaled in f32, and only its gradients are narrowed"
      : "use a finite mask such as -1e4, or select the masked positions instead of multiplying",
  };
}

const inProducts = forTerms(
  { multiply: (term, context) => infiniteOperand(term, 0, context) ?? infiniteOperand(term, 1, context) },
  (module, operator) =>
    smallNumbersOf(module) || mayMultiplyInfinity(module) ? numbersAround(module.root).computing(operator) : undefined,
);

export const infiniteFactor = defineRule({
  id: "precision/infinite-factor",
  severity: "warning",
  stage: "advice",
  summary: "A value should not be multiplied by a constant infinity.",
  why: "Zero times infinity is NaN, so a 0/1 mask that is multiplied by it spoils every position that it should leave alone. In f16 this is how a mask of -1e9 looks once it is traced: 0xFC00. The same constant is harmless at the start of a max reduction, and so is a product that only a select picks from.",
  examples: examplePair(maskExample, "0xFC00", "-1.0e4"),
  checkModule: inProducts,
});
