// What several rules need to know of a TFLite op.
import { dilated, fromFront, windowPlaces } from "../../../ast/sizes.ts";
import { bitWidth, dataTypeOf } from "../../../ast/type-queries.ts";
import { DYNAMIC } from "../../../ast/types.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import type { Finding } from "../../finding.ts";
import type { Reference } from "../../rule.ts";
import { hasLength, noneBelow } from "../numbers.ts";
import { splitsAddUp } from "../tensor-ops.ts";

export const TFL_VERIFIERS: readonly Reference[] = ["litert:tflite/converter/ir/tfl_ops.cc"];

/** The one axis that an op works along, counted from the front. Undefined unless the tensor is known to have it. */
export function chosenAxis(op: OpView, axisName: string, tensorName: string) {
  const [tensor, written] = [op.part(tensorName), op.part(axisName).numbers];
  const { shape } = tensor;
  if (!shape || written?.[0] === undefined || written.length > 1) return undefined;
  const axis = fromFront(written[0], shape.length);
  const size = shape[axis];
  return size === undefined ? undefined : { tensor, shape, axis, size };
}

/** The axis of tfl.split or tfl.split_v. The verifier looks at the pieces only where its size is known. */
export function splitAxis(op: OpView) {
  const along = chosenAxis(op, "split_dim", "value");
  return along?.size === DYNAMIC ? undefined : along;
}

/** The pieces of tfl.split_v have a shape only where its constant sizes pass this check. */
export function splitSizesFit(op: OpView): Finding | undefined {
  const [along, sizes] = [splitAxis(op), op.operand("size_splits")];
  return (
    along &&
    (hasLength(sizes, op.results.length, "one for each result") ??
      noneBelow(sizes, DYNAMIC) ??
      splitsAddUp(sizes, along.size))
  );
}

/** The constant `perm` of tfl.transpose, counted from the front. Undefined where it names an axis that does not exist. */
export function permutation(op: OpView): readonly number[] | undefined {
  const [{ rank }, axes] = [op.operand("input"), op.operand("perm").numbers];
  if (rank === undefined) return axes;
  return axes?.every((axis) => axis >= -rank && axis < rank) ? axes.map((axis) => fromFront(axis, rank)) : undefined;
}

/** The verifier checks tfl.scatter_nd only where `indices` and `updates` have static shapes. */
export const checksScatter = (op: OpView): boolean =>
  Boolean(op.operand("indices").staticShape?.length && op.operand("updates").staticShape);

/** The constant `shape` of tfl.scatter_nd, where the verifier reads it and every size is possible. */
export function scatteredShape(op: OpView): readonly number[] | undefined {
  const sizes = checksScatter(op) ? op.operand("shape").numbers : undefined;
  return sizes?.every((size) => size > 0) ? sizes : undefined;
}

/** How the filter of tfl.conv_2d moves along the height and the width. Undefined for a side that is not known. */
export function convolutionWindows(op: OpView) {
  const [input, filter, padding] = [op.operand("input"), op.operand("filter"), op.attribute("padding").string];
  if (input.rank !== 4 || filter.rank !== 4) return undefined;
  return ["h", "w"].map((side, at) => {
    const axis = at + 1;
    const steps = [op.attribute(`stride_${side}`), op.attribute(`dilation_${side}_factor`)];
    const [size, taps, [stride, dilation]] = [input.size(axis), filter.size(axis), steps.map(({ integer }) => integer)];
    if (size === DYNAMIC || taps === DYNAMIC || stride === undefined || dilation === undefined || !padding)
      return undefined;
    const extent = dilated(taps, dilation);
    const places = padding === "SAME" ? Math.ceil(size / stride) : windowPlaces(size, extent, stride);
    return { axis, steps, extent, places: stride > 0 && dilation > 0 ? places : undefined };
  });
}

/** The bits of an element as tfl.bitcast counts them. Undefined for a type that it cannot take. */
export function bitcastWidth(part: Part): number | undefined {
  const element = dataTypeOf(part);
  if (element?.kind === "quantized") return bitWidth(element);
  return element?.kind === "integer" || element?.kind === "float" ? Math.max(element.width, 8) : undefined;
}

/** False for an optional operand that is left out, or is `none`. */
export const isGiven = (part: Part): boolean => part.exists && part.type.text !== "none";

/** The TensorFlow op that the code of a custom op names, such as `Erf` in `FlexErf`. Undefined unless it is a Flex op. */
export const flexOpIn = (code: string | undefined): string | undefined => code?.match(/^Flex(.+)/)?.[1];
