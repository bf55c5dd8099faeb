// What a quantized model still does in float, and the ops that need more than the stock runtime.
import { FLOAT_REASONS, floatReasonOf, isFloat } from "../../analysis/float-regions.ts";
import { COPIES, isComputation } from "../../analysis/op-classes.ts";
import { asString } from "../../ast/attribute-queries.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { dataTypeOf, elementOf, isQuantizedElement } from "../../ast/type-queries.ts";
import { CONVERSIONS, largestGroups, mainType, storedBytes, storedType } from "./op-types.ts";
import type { Subject } from "./places.ts";

/** They take float tensors, but read only their shapes, or pass them to a region. */
const READS_NO_NUMBERS = /\.(shape|rank|size|while|if)$/i;

const isQuantized = (value: Value): boolean => isQuantizedElement(dataTypeOf(value));

function givesFloat(op: Operation): boolean {
  const type = mainType(op);
  return type !== undefined && elementOf(type).kind === "float";
}

/** An op such as a non-max suppression computes in float, although its first result is an index. */
const readsFloat = (op: Operation): boolean =>
  isComputation(op.name) && op.operands.some(isFloat) && !READS_NO_NUMBERS.test(op.name);

const computesInFloat = (op: Operation): boolean =>
  (givesFloat(op) || readsFloat(op)) && !storedType(op) && !CONVERSIONS.has(op.name) && !COPIES.has(op.name);

/** Null unless some value is quantized. */
export function stayedFloatIn(subjects: readonly Subject[]) {
  const all = subjects.flatMap(({ ops }) => ops);
  if (!all.some((op) => op.results.some(isQuantized) || op.operands.some(isQuantized))) return null;
  return {
    ops: largestGroups(all.filter(computesInFloat), ({ name }) => name).map(([op, alike]) => ({
      op,
      count: alike.length,
      withQuantizedWeights: alike.filter(({ operands }) => operands.some(isQuantized)).length,
    })),
    layers: subjects.flatMap(({ ops, placeOf }) =>
      ops.filter(computesInFloat).map((op) => ({ ...placeOf(op), reason: FLOAT_REASONS[floatReasonOf(op)] })),
    ),
    constantBytes: storedBytes(all.filter(givesFloat)),
  };
}

export const customOpsIn = ({ ops, placeOf }: Subject) =>
  ops.flatMap((op) => {
    const name = op.name === "tfl.custom" ? asString(op.attributes.get("custom_code")) : undefined;
    return name === undefined ? [] : { ...placeOf(op), name, kind: name.startsWith("Flex") ? "flex" : "custom" };
  });
