import { computationOf } from "../../analysis/arithmetic.ts";
import { constantOf } from "../../analysis/constants.ts";
import { termsOf } from "../../analysis/numbers/numbers.ts";
import { findUser, isAny, isUsedOnlyAs, keepsNumbers } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { writtenExtremes } from "../../analysis/rounding.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const maskExample = (mask: string): string => `func.func @mask(%is_pad: tensor<8xf16>) -> tensor<8xf16> {
  %big = stablehlo.constant dense<${mask}> : tensor<8xf16>
  %0 = stablehlo.multiply %is_pad, %big : tensor<8xf16>
  return %0 : tensor<8xf16>
}`;

const masksScores = (product: Term): boolean =>
  findUser(product, isAny("add", "subtract", "softmax"), keepsNumbers) !== undefined;

function infiniteOperand(op: OpView, index: number): Finding | undefined {
  const type = dataTypeOf(op.result());
  if (type?.kind !== "float") return undefined;
  // Most modules have no such constant, and this test spares them the analysis of their numbers.
  const constant = constantOf(op.operand(index).value);
  const infinity = constant && writtenExtremes(constant.op.attributes).infinity;
  if (!infinity) return undefined;
  const product = termsOf(op.result().value).find((term) => {
    const { least = 0, greatest = 0 } = term.inputs[1 - index]?.range ?? {};
    return least <= 0 && greatest >= 0 && !isUsedOnlyAs(term, isAny("select"));
  });
  if (!product || constantOf(op.operand(1 - index).value)?.values.every(Boolean)) return undefined;
  const shown = infinity < 0 ? "-infinity" : "infinity";
  const isScale = infinity > 0 && (product.count === 1 || !masksScores(product));
  const example = isScale ? "a loss scale of 65536" : "a mask of -1e9";
  return {
    at: op.operand(index),
    message: `${op.name} multiplies by a constant ${shown} in ${type.text}, which gives NaN wherever the other operand is 0`,
    label: `is ${shown}`,
    related: [{ at: constant.op, message: "the constant is written here" }],
    notes: type.text === "f16" ? [`tracing turns any number beyond 65504, such as ${example}, into this`] : [],
    help: isScale
      ? "cast to f32 before you scale: a loss is scaled in f32, and only its gradients are narrowed"
      : "use a finite mask such as -1e4, or select the masked positions instead of multiplying",
  };
}

const eitherOperand = (op: OpView) => infiniteOperand(op, 0) ?? infiniteOperand(op, 1);

export const infiniteFactor = defineRule({
  id: "precision/infinite-factor",
  severity: "warning",
  stage: "advice",
  summary: "A value should not be multiplied by a constant infinity.",
  why: "Zero times infinity is NaN, so a 0/1 mask that is multiplied by it spoils every position that it should leave alone. In f16 this is how a mask of -1e9 looks once it is traced: 0xFC00. The same constant is harmless at the start of a max reduction, and so is a product that only a select picks from.",
  examples: examplePair(maskExample, "0xFC00", "-1.0e4"),
  checks: (name) => (computationOf(name)?.operator === "multiply" ? eitherOperand : undefined),
});
