// The data of `mlir-lint report`: where the precision of a module goes.

import { isFloat } from "../../analysis/float-regions.ts";
import { CASTS, CONSTANTS, COPIES, isComputation } from "../../analysis/op-classes.ts";
import { castsToSameType } from "../../analysis/optimized-away.ts";
import { type Weight, weightsAmong } from "../../analysis/weights.ts";
import { enclosing, symbolName, withTerminators } from "../../ast/navigation.ts";
import { sum } from "../../ast/numbers.ts";
import type { Module, Operation } from "../../ast/operation.ts";
import { bitWidth, dataTypeOf, elementOf, isQuantizedElement } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { groupBy } from "../../collections/group-by.ts";
import { hlo, inDialect } from "../../dialects/op-names.ts";
import type { SourceText } from "../../source/source-text.ts";
import { MIN_WEIGHT_ELEMENTS } from "../../targets/weight-quantizer.ts";
import { communicationIn } from "./communication.ts";
import { bytesOf, typeName } from "./type-sizes.ts";

const isQuantized = (value: { readonly type: Type }): boolean => isQuantizedElement(dataTypeOf(value));

const SHAPE_READERS = /\.(shape|rank|size|yield|while|if)$/i;

const LARGEST_FUNCTIONS = 5;

const CONVERSIONS = new Set([
  ...CASTS,
  ...inDialect("tfl", "quantize", "dequantize"),
  ...inDialect("tf", "QuantizeV2", "Dequantize", "UniformQuantize", "UniformDequantize", "UniformRequantize"),
  ...hlo("uniform_quantize", "uniform_dequantize"),
  ...["quant", "quantfork", "quantization"].flatMap((dialect) => inDialect(dialect, "qcast", "dcast")),
]);

const STORED = new Set([...CONSTANTS, "tfl.pseudo_qconst", "tfl.pseudo_sparse_const", "tfl.pseudo_sparse_qconst"]);

/** The largest group first. */
const groups = (ops: readonly Operation[], keyOf: (op: Operation) => string | undefined) =>
  [...groupBy(ops, keyOf)].sort(([a, first], [b, second]) => second.length - first.length || (a < b ? -1 : 1));

/** The type of the data that a constant, or a variable of a SavedModel, stores. */
function storedType(op: Operation): Type | undefined {
  if (STORED.has(op.name)) return op.results[0]?.type;
  const value = op.name === "tf_saved_model.global_tensor" ? op.attributes.get("value") : undefined;
  return value?.kind === "elements" ? value.type : undefined;
}

const storedBytes = (ops: readonly Operation[]): number => sum(ops.map((op) => bytesOf(storedType(op)) ?? 0));

/**
 * The type that an op is counted under: that of its first result, or of its last operand if it only stores or sends.
 */
const mainType = (op: Operation): Type | undefined =>
  storedType(op) ?? (isComputation(op.name) ? (op.results[0] ?? op.operands.at(-1))?.type : undefined);

const byType = (ops: readonly Operation[]) =>
  groups(ops, (op) => typeName(mainType(op))).map(([type, ofType]) => ({
    type,
    ops: ofType.length,
    constantBytes: storedBytes(ofType),
  }));

function largestFunctions(ops: readonly Operation[]) {
  return [...groupBy(ops, (op) => mainType(op) && enclosing(op, "func.func"))]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, LARGEST_FUNCTIONS)
    .map(([func, body]) => ({ name: symbolName(func) ?? "", ops: body.length, types: byType(body) }));
}

function casts(ops: readonly Operation[]) {
  const ends = (op: Operation) => ({
    from: typeName(op.operands[0]?.type) ?? "unknown",
    to: typeName(op.results[0]?.type) ?? "unknown",
  });
  const conversions = ops.filter((op) => CONVERSIONS.has(op.name) && !castsToSameType(op));
  return groups(conversions, (op) => JSON.stringify(ends(op))).map(([, alike]) => ({
    ...ends(alike[0]),
    count: alike.length,
  }));
}

/** Null unless some value is quantized. */
function stayedFloat(ops: readonly Operation[]) {
  if (!ops.some((op) => op.results.some(isQuantized) || op.operands.some(isQuantized))) return null;
  const floats = ops.filter((op) => {
    const type = mainType(op);
    return type !== undefined && elementOf(type).kind === "float";
  });
  // An op such as a non-max suppression computes in float, although its first result is an index.
  const readsFloat = (op: Operation) =>
    isComputation(op.name) && op.operands.some(isFloat) && !SHAPE_READERS.test(op.name);
  const working = [...new Set([...floats, ...ops.filter(readsFloat)])].filter(
    (op) => !storedType(op) && !CONVERSIONS.has(op.name) && !COPIES.has(op.name),
  );
  return {
    ops: groups(working, ({ name }) => name).map(([op, alike]) => ({
      op,
      count: alike.length,
      withQuantizedWeights: alike.filter(({ operands }) => operands.some(isQuantized)).length,
    })),
    constantBytes: storedBytes(floats),
  };
}

function statusOf({ skippedFor, elements }: Weight) {
  if (elements < MIN_WEIGHT_ELEMENTS) return "too-small";
  return skippedFor ? (`skipped-for-${skippedFor}` as const) : "quantizable";
}

function weights(ops: readonly Operation[], lineOf: (op: Operation) => number) {
  const described = weightsAmong(ops).map((weight) => {
    const { op, element, elements, use } = weight;
    const status = statusOf(weight);
    const bytes = (elements * (bitWidth(element) ?? 0)) / 8;
    // Each element becomes one byte.
    const savedBytes = status === "quantizable" ? bytes - elements : 0;
    return { line: lineOf(op), type: element.text, feeds: use.op.name, status, bytes, savedBytes };
  });
  return described.sort((a, b) => b.bytes - a.bytes);
}

/** The modules of one source are added up. */
export function profileOf(modules: readonly Module[], source: SourceText) {
  const all = modules.flatMap((module) => withTerminators(module.ops));
  const ops = all.filter(({ status }) => status === "read");
  const lineOf = (op: Operation) => source.lineOf(op.start);
  return {
    ops: all.length,
    unread: all.length - ops.length,
    types: byType(ops),
    functions: largestFunctions(ops),
    casts: casts(ops),
    stayedFloat: stayedFloat(ops),
    weights: weights(ops, lineOf),
    ...communicationIn(ops, modules, lineOf),
  };
}

export type Profile = ReturnType<typeof profileOf>;
