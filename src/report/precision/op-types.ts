// The type under which a report counts an op.

import { CASTS, CONSTANTS, isComputation } from "../../analysis/op-classes.ts";
import { castsToSameType } from "../../analysis/optimized-away.ts";
import { sum } from "../../ast/numbers.ts";
import type { Operation } from "../../ast/operation.ts";
import type { Type } from "../../ast/types.ts";
import { groupBy } from "../../collections/group-by.ts";
import { hlo, inDialect } from "../../dialects/op-names.ts";
import { bytesOf } from "./type-sizes.ts";

export const CONVERSIONS = new Set([
  ...CASTS,
  ...inDialect("tfl", "quantize", "dequantize"),
  ...inDialect("tf", "QuantizeV2", "Dequantize", "UniformQuantize", "UniformDequantize", "UniformRequantize"),
  ...hlo("uniform_quantize", "uniform_dequantize"),
  ...["quant", "quantfork", "quantization"].flatMap((dialect) => inDialect(dialect, "qcast", "dcast")),
]);

export const changesType = (op: Operation): boolean => CONVERSIONS.has(op.name) && !castsToSameType(op);

const STORED = new Set([...CONSTANTS, "tfl.pseudo_qconst", "tfl.pseudo_sparse_const", "tfl.pseudo_sparse_qconst"]);

/** All the groups, the largest first. */
export const largestGroups = (ops: readonly Operation[], keyOf: (op: Operation) => string | undefined) =>
  [...groupBy(ops, keyOf)].sort(([a, first], [b, second]) => second.length - first.length || (a < b ? -1 : 1));

/** The type of the data that a constant, or a variable of a SavedModel, stores. */
export function storedType(op: Operation): Type | undefined {
  if (STORED.has(op.name)) return op.results[0]?.type;
  const value = op.name === "tf_saved_model.global_tensor" ? op.attributes.get("value") : undefined;
  return value?.kind === "elements" ? value.type : undefined;
}

export const storedBytes = (ops: readonly Operation[]): number => sum(ops.map((op) => bytesOf(storedType(op)) ?? 0));

/**
 * The type that an op is counted under: that of its first result, or of its last operand if it only stores or sends.
 */
export const mainType = (op: Operation): Type | undefined =>
  storedType(op) ?? (isComputation(op.name) ? (op.results[0] ?? op.operands.at(-1))?.type : undefined);
