// TFLite checks an op twice. The verifier takes any tensor, and `-tfl-runtime-verify` takes only what has a kernel.
import { isFromFlatbuffer } from "../../../analysis/flatbuffer.ts";
import { CONSTANTS } from "../../../analysis/op-classes.ts";
import { definingOp } from "../../../ast/navigation.ts";
import type { Operation } from "../../../ast/operation.ts";
import { quantizedElementOf, storageName } from "../../../ast/type-queries.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import type { OpFacts } from "../../../dialects/table.ts";
import type { Violation } from "./mismatch.ts";
import { brokenRelations } from "./relations.ts";
import { type RefusedType, refusedTypes } from "./slot-types.ts";

export const hasRuntimeLimits = ({ operands, results, runtimeRelations }: OpFacts): boolean =>
  runtimeRelations.length > 0 || [...operands, ...results].some((slot) => slot.runtimeType);

/** Midway through a conversion a bias is a constant that is quantized and dequantized. Both ops are folded later. */
function isPendingBias(op: Operation): boolean {
  const quantize = op.name === "tfl.dequantize" ? definingOp(op.operands[0]) : op;
  if (quantize?.name !== "tfl.quantize" || !CONSTANTS.has(definingOp(quantize.operands[0])?.name ?? "")) return false;
  return quantize.results.every(({ type }) => quantizedElementOf(type)?.storage?.width === 32);
}

const storageOf = ({ type }: Part) => quantizedElementOf(type)?.storage;

/** The kernel has these, for models whose inputs or outputs are int32 (kernels/quantize.cc). */
const INT32_REQUANTIZATIONS = ["i16 i32", "i32 i16", "i32 i8"];

function requantizesInt32({ name, operands, results }: OpView): boolean {
  const storages = [...operands, ...results].map(storageOf).map((each) => each && storageName(each));
  return name === "tfl.quantize" && INT32_REQUANTIZATIONS.includes(storages.join(" "));
}

/**
 * Whether the converter's check never sees this quantized type. The int16 quantizer, for one, rewrites a finished
 * .tflite file, and uses kernels that the converter's lists lack.
 */
function escapesCheck({ at, group }: RefusedType): boolean {
  const { op } = at;
  if (group !== "quant") return false;
  return isPendingBias(op.node) || ((storageOf(at)?.width === 16 || requantizesInt32(op)) && isFromFlatbuffer(op.node));
}

const withNote = (violation: Violation): Violation => ({
  ...violation,
  notes: ["the plain verifier accepts this, but the converter's run-time check does not"],
});

/** What the converter's check refuses in single types, and in their relations. Read it through `op.once`. */
export function runtimeViolations(op: OpView): { types: Violation[]; relations: Violation[] } {
  const refused = refusedTypes(op, "runtimeType");
  const types = refused.filter((each) => !escapesCheck(each));
  // The relations list the converter's types again, so an op that escapes the one check escapes the other.
  const relations = types.length < refused.length ? [] : brokenRelations(op, op.facts?.runtimeRelations);
  return { types: types.map(withNote), relations: relations.map(withNote) };
}
