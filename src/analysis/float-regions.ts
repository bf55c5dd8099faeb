// Why an op of a quantized TFLite model still computes in float.
import { definingOp } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { dataTypeOf, isQuantizedElement } from "../ast/type-queries.ts";
import { memoizeOverGraph } from "../collections/memoize.ts";
import { builtinNameOf, dataTypesOf } from "../targets/kernel-table.ts";
import { CONSTANTS } from "./op-classes.ts";

export const isFloat = (value: Pick<Value, "type">): boolean => {
  const kind = dataTypeOf(value)?.kind;
  return kind === "float" || kind === "complex";
};

const isStored = (op: Operation | undefined) =>
  op !== undefined && (CONSTANTS.has(op.name) || op.operands.length === 0);

/** Weights that are stored in fewer bits, and widened when the model is loaded. */
export const widensWeights = ({ name, operands }: Operation): boolean =>
  (name === "tfl.dequantize" || name === "tfl.densify") && isWeight(operands[0]);

function isWeight(value: Value | undefined): boolean {
  const source = definingOp(value);
  return isStored(source) || (source?.name === "tfl.densify" && isStored(definingOp(source.operands[0])));
}

/** The float operands of an op that are not weights. */
export const floatActivationsOf = ({ operands }: Operation): Value[] =>
  operands.filter((value) => {
    const source = definingOp(value);
    return isFloat(value) && !isStored(source) && !(source && widensWeights(source));
  });

/** Where the float data of a value begins: at an argument, a dequantize, or an op that makes floats of integers. */
export const floatSourceOf = memoizeOverGraph<Value, Value>(
  (value) => {
    const source = definingOp(value);
    return source && source.name !== "tfl.dequantize" ? floatActivationsOf(source).slice(0, 1) : [];
  },
  (value, [earlier]) => earlier ?? value,
);

export const FLOAT_REASONS = {
  hybrid: "only its weights are quantized",
  custom: "the converter quantizes no custom op",
  noKernel: "TFLite has no int8 kernel for it",
  skipped: "it was not quantized",
} as const;

/** The likely reason why an op was left in float. */
export function floatReasonOf({ name, operands }: Operation): keyof typeof FLOAT_REASONS {
  const isStoredQuantized = (value: Value) => {
    const source = definingOp(value);
    return isQuantizedElement(dataTypeOf(source && widensWeights(source) ? source.operands[0] : value));
  };
  if (operands.some(isStoredQuantized) && operands.some(isFloat)) return "hybrid";
  if (name === "tfl.custom") return "custom";
  const kernelTypes = name.startsWith("tfl.") ? dataTypesOf("interpreter", builtinNameOf(name)) : undefined;
  return kernelTypes?.includes("qi8") === false ? "noKernel" : "skipped";
}
