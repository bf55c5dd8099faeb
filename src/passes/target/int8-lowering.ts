import { isFloat } from "../../analysis/float-regions.ts";
import { producerOf, searchForward } from "../../analysis/flow.ts";
import { isFoldableWhenFrozen } from "../../analysis/folding.ts";
import { andList } from "../../diagnostics/wording.ts";
import { inDialect } from "../../dialects/op-names.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { staysInFloat } from "../../targets/device-support.ts";
import { loweringOf } from "../../targets/lowerings.ts";
import { hasConstantOperand, onLowerings } from "../checks/target/lowering.ts";
import { exampleOf, examplePair, F32 } from "../example.ts";
import { defineRule } from "../rule.ts";

function feeds(names: readonly string[], through: readonly string[] = []) {
  const passed = new Set(inDialect("tf", ...through));
  const users = new Set(inDialect("tf", ...names));
  const useOf = searchForward(
    ({ op }) => users.has(op.name),
    ({ op }) => passed.has(op.name),
  );
  return (op: OpView) => useOf(op.result().value) !== undefined;
}

const follows = ({ operands }: OpView, ...names: string[]) =>
  operands.some(({ value }) => inDialect("tf", ...names).includes(producerOf(value)?.name ?? ""));

const feedsSum = feeds(["Sum"]);
const feedsRelu = feeds(["Relu"]);
const feedsGelu = feeds(["Erfc"], ["Mul", "Div", "RealDiv"]);
const isPartOfMore = ({ name }: OpView) => loweringOf(name)?.length !== 1;

const MAY_LOWER_OTHERWISE: Readonly<Record<string, (op: OpView) => boolean>> = {
  // A constant divisor becomes a factor. With a root, a sum or a maximum it fuses into RSQRT, L2_NORMALIZATION or SOFTMAX.
  DIV: (op) => isFoldableWhenFrozen(op.operands.at(-1)?.value) === true || follows(op, "Sqrt", "Sum", "Maximum"),
  SQRT: feeds(["Div", "RealDiv", "Reciprocal", "Inv", "Maximum"]),
  // After a subtraction it fuses into SQUARED_DIFFERENCE, and before a sum into L2_NORMALIZATION.
  SQUARE: (op) => follows(op, "Sub") || feedsSum(op),
  // It may become part of a PRELU or a GELU. As one of several builtins, it may work on indices or constants.
  NEG: (op) => feedsRelu(op) || feedsGelu(op) || isPartOfMore(op),
  ZEROS_LIKE: isPartOfMore,
  POW: hasConstantOperand,
  // A sum of equal terms becomes a product.
  ADD_N: ({ operands }) => new Set(operands.map(({ value }) => value)).size < operands.length,
};

export const int8Lowering = defineRule({
  id: "target/int8-lowering",
  severity: "error",
  stage: "target",
  targets: ["tflite-int8"],
  summary: "On tflite-int8, a tf op on floats must convert to builtins that can be quantized.",
  why: "The converter leaves a builtin without an int8 kernel in float, between a dequantize and a quantize, and does the same with ELU and FLOOR_MOD. Each op was converted alone, to see which builtins it becomes. One that may be fused with its neighbours, such as a square root in a divisor, counts as unchecked. Lint the .tflite file too, since only that shows what was quantized.",
  references: ["litert:tflite/g3doc/performance/quantization_spec.md"],
  examples: examplePair((name) => exampleOf(name, [F32], F32), "tf.Sin", "tf.Tanh"),
  checks: onLowerings({
    target: "tflite-int8",
    lacks: (builtin, op) => staysInFloat(builtin) && [...op.operands, ...op.results].some(isFloat),
    mayLowerOtherwise: MAY_LOWER_OTHERWISE,
    refusal: (op, lacking) => ({
      message: `${op.name} converts to ${andList(lacking)}, which cannot be quantized to int8`,
      help: "replace it by ops that have an int8 kernel, or move it out of the model",
    }),
  }),
});
