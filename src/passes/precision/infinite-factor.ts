import { operatorOf, opsComputing } from "../../analysis/arithmetic.ts";
import { constantOf } from "../../analysis/constants.ts";
import { usedOnlyAs } from "../../analysis/flow.ts";
import { writtenExtremes } from "../../analysis/rounding.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { forOps } from "../checks/combine.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const isOnlySelected = usedOnlyAs(({ op }) => operatorOf(op) === "select");

const maskExample = (mask: string): string => `func.func @mask(%is_pad: tensor<8xf16>) -> tensor<8xf16> {
  %big = stablehlo.constant dense<${mask}> : tensor<8xf16>
  %0 = stablehlo.multiply %is_pad, %big : tensor<8xf16>
  return %0 : tensor<8xf16>
}`;

function infiniteOperand(op: OpView, index: number): Finding | undefined {
  const type = dataTypeOf(op.result());
  if (type?.kind !== "float") return undefined;
  const { operands, results } = op.node;
  const constant = constantOf(operands[index]);
  const infinity = constant && writtenExtremes(constant.op.attributes).infinity;
  if (!infinity || constantOf(operands[1 - index])?.values.every(Boolean) || isOnlySelected(results[0]))
    return undefined;
  const shown = infinity < 0 ? "-infinity" : "infinity";
  return {
    at: op.operand(index),
    message: `${op.name} multiplies by a constant ${shown} in ${type.text}, which gives NaN wherever the other operand is 0`,
    label: `is ${shown}`,

    related: [{ at: constant.op, message: "the constant is written here" }],
    notes: type.text === "f16" ? ["tracing turns any number beyond 65504, such as a mask of -1e9, into this"] : [],
    help: "use a finite mask such as -1e4, or select the masked positions instead of multiplying",
  };
}

export const infiniteFactor = defineRule({
  id: "precision/infinite-factor",
  severity: "warning",
  stage: "advice",
  summary: "A value should not be multiplied by a constant infinity.",
  why: "Zero times infinity is NaN, so a 0/1 mask that is multiplied by it spoils every position that it should leave alone. In f16 this is how a mask of -1e9 looks once it is traced: 0xFC00. The same constant is harmless at the start of a max reduction, and so is a product that only a select picks from.",
  examples: examplePair(maskExample, "0xFC00", "-1.0e4"),
  checks: forOps(opsComputing("multiply"), (op) => infiniteOperand(op, 0) ?? infiniteOperand(op, 1)),
});
