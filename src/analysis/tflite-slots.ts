// Which of an op's tensors fills which slot of its kernel, and in what type.
import { definingOp, dialectOf } from "../ast/navigation.ts";
import { dataTypeOf, quantizedElementOf, storageName } from "../ast/type-queries.ts";
import type { Type } from "../ast/types.ts";
import { groupBy } from "../collections/group-by.ts";
import type { OpView } from "../dialects/op-view.ts";
import type { Part } from "../dialects/part.ts";
import { interpreterRow, type KernelRow, type SlotType } from "../targets/kernel-table.ts";
import { isFromFlatbuffer, isModelFile } from "./flatbuffer.ts";
import { layerOf, trustsResultScale } from "./tflite-layer.ts";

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

/** The layers were measured with a bias and one scale for the weights. Some others run without a scale for their result. */
function mayLackScale({ op, place }: Part): boolean {
  const layer = place.role === "result" ? op.once(layerOf) : undefined;
  return (
    layer !== undefined &&
    !layer.output.type &&
    layer.output.storage === layer.input.storage &&
    trustsResultScale(layer)
  );
}

/** The type that most of a slot's tensors have stands for all. op/tflite-lstm reports a gate that differs. */
function commonest(tensors: readonly KernelTensor[]): KernelTensor[] {
  const [largest = []] = [...groupBy(tensors, ({ type }) => type).values()].sort((a, b) => b.length - a.length);
  return largest.slice(0, 1);
}

/** The call in the types that the text gives. */
export function declaredCallOf(op: OpView): KernelCall | undefined {
  // The runtimes were tried on the same examples, so they have the same slots.
  const row = isBuiltin(op) ? interpreterRow(op.name, op.attribute("custom_code").string) : undefined;
  const tensors = row?.slots.flatMap(({ operands, results, variadic, index }, slot) => {
    const [parts, positions = []] = operands ? [op.operands, operands] : [op.results, results];
    const filling = variadic ? parts.slice(positions[0]) : positions.flatMap((at) => parts[at] ?? []);
    const typed = filling.flatMap((part) => {
      const type = kernelTypeOf(dataTypeOf(part));
      if (!type || mayBeShrunkenBias(part)) return [];
      const plain = type.replace(/^q/, "");
      return { part, slot, type: index ? plain : mayLackScale(part) ? `q${plain}` : type };
    });
    return positions.length > 1 ? commonest(typed) : typed;
  });
  return row && tensors && { row, tensors };
}
