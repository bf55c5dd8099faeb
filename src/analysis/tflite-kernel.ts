// Which of an op's tensors fills which slot of its kernel, and in what type.
import { definingOp, dialectOf } from "../ast/navigation.ts";
import { dataTypeOf, quantizedElementOf, storageName } from "../ast/type-queries.ts";
import type { Type } from "../ast/types.ts";
import { groupBy } from "../collections/group-by.ts";
import type { OpView } from "../dialects/op-view.ts";
import type { Part } from "../dialects/part.ts";
import { isAmong, type KernelRow, kernelRow, type SlotType } from "../targets/kernel-table.ts";
import { isFromFlatbuffer, isModelFile } from "./flatbuffer.ts";

export interface KernelTensor extends SlotType {
  readonly part: Part;
}

export interface KernelCall {
  readonly row: KernelRow;
  /** Without those that are left out, or whose type is not known. */
  readonly tensors: readonly KernelTensor[];
}

/** The name of an element type in the kernel tables. */
export function kernelTypeOf(element: Type | undefined): string | undefined {
  switch (element?.kind) {
    case "quantized":
      return element.storage && `q${storageName(element.storage)}`;
    case "integer":
    case "float":
      return element.text.replace(/^ui/, "u").replace(/^si/, "i");
    case "complex":
      return element.element.text === "f64" ? "c128" : "c64";
    case "tf":
      return element.name === "string" ? element.name : undefined;
    default:
      return undefined;
  }
}

/** A quantized tensor and a plain one of the same storage have one type in the file. */
export const tensorTypeOf = (value: { readonly type: Type } | undefined): string | undefined =>
  kernelTypeOf(dataTypeOf(value))?.replace(/^q/, "");

/** A StableHLO op is a builtin only where it was read from a model file. */
export const isBuiltin = (op: OpView): boolean => dialectOf(op.name) === "tfl" || op.attributes.has("tfl.builtin");

/** TensorFlow's importer shows the i64 bias of an int16 layer in the narrowest type that holds its values. */
function mayBeShrunkenBias(part: Part): boolean {
  const { op } = part;
  const isInt16 = quantizedElementOf(op.result().type)?.storage?.width === 16;
  if (!isInt16 || part.rank !== 1 || !/conv|fully_connected|lstm/.test(op.name)) return false;
  return definingOp(part.value)?.name === "tfl.pseudo_qconst" && isFromFlatbuffer(op.node) && !isModelFile(op.module);
}

/** The type that most of a slot's tensors have stands for all. op/tflite-lstm reports a gate that differs. */
function commonest(tensors: readonly KernelTensor[]): KernelTensor[] {
  const [largest = []] = [...groupBy(tensors, ({ type }) => type).values()].sort((a, b) => b.length - a.length);
  return largest.slice(0, 1);
}

function declaredCallOf(op: OpView): KernelCall | undefined {
  // The runtimes were tried on the same examples, so they have the same slots.
  const row = isBuiltin(op) ? kernelRow("interpreter", op.name) : undefined;
  const tensors = row?.slots.flatMap(({ operands, results, variadic, index }, slot) => {
    const [parts, positions = []] = operands ? [op.operands, operands] : [op.results, results];
    const filling = variadic ? parts.slice(positions[0]) : positions.flatMap((at) => parts[at] ?? []);
    const typed = filling.flatMap((part) => {
      const type = kernelTypeOf(dataTypeOf(part));
      return type && !mayBeShrunkenBias(part) ? { part, slot, type: index ? type.replace(/^q/, "") : type } : [];
    });
    return positions.length > 1 ? commonest(typed) : typed;
  });
  return row && tensors && { row, tensors };
}

const hasHiddenScales = (op: OpView) => op.attributes.has("tfl.float_result_has_scales");

/** Whether the kernel replaces the type that the file gives the op's result, so that its users get another. */
function retypesResult(op: OpView): boolean {
  const call = declaredCallOf(op);
  if (!call) return false;
  return hasHiddenScales(op) ? replacesAnyType(call) : isAmong(call.row.retyped, call.tensors);
}

const operandsOf = ({ tensors }: KernelCall) => tensors.filter(({ part }) => part.place.role === "operand");
const replacesAnyType = (call: KernelCall) =>
  isAmong(call.row.retyped, operandsOf(call)) && !isAmong(call.row.runs, call.tensors);

function callOf(op: OpView): KernelCall | undefined {
  const call = declaredCallOf(op);
  if (!call || !op.attributes.has("tfl.builtin")) return call;
  const isRetyped = ({ part }: KernelTensor) => {
    if (part.place.role === "result") return hasHiddenScales(op) && replacesAnyType(call);
    const source = definingOp(part.value);
    return source !== undefined && retypesResult(op.viewOf(source));
  };
  return { ...call, tensors: call.tensors.filter((tensor) => !isRetyped(tensor)) };
}

/** Undefined for an op whose kernel was not measured. */
export const kernelCallOf = (op: OpView): KernelCall | undefined => op.once(callOf);

/** Whether the op is past the converter, so that its kernel decides which types it may have. */
export const isJudgedByKernel = (op: OpView): boolean =>
  isBuiltin(op) && isFromFlatbuffer(op.node) && kernelCallOf(op) !== undefined;
