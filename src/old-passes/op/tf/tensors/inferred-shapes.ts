// The shapes that TensorFlow's verifier expects of results. Each is undefined where the verifier expects none.

import { dataTypeOf, shapeOf } from "../../../../ast/type-queries.ts";
import { DYNAMIC, type Shape } from "../../../../ast/types.ts";
import { broadcastShapes } from "../../../../dialects/shapes.ts";
import type { OpView } from "../../op-view.ts";
import { dilated, resized, windowPlaces } from "../../sizes.ts";
import { batchProduct, reshaped } from "../../tensor-faults.ts";
import { channelsFirst } from "./checks.ts";

export type Inference = (view: OpView) => Shape | undefined;

/** No tensor has more axes, so a longer list is not worth expanding. */
const HIGHEST_RANK = 254;

const ofRank = (rank: number | undefined): Shape | undefined =>
  rank === undefined || rank === DYNAMIC || rank > HIGHEST_RANK ? undefined : new Array(rank).fill(DYNAMIC);

export const reshapedTensor: Inference = (view) => {
  const shape = view.get("shape");
  return shape.constant ? reshaped(view.get("tensor"), shape) : ofRank(shape.size(0));
};

/** The verifier of tf.BatchMatMul does not compare the result's batch sizes. */
export const productOfAnyBatch: Inference = (view) =>
  batchProduct(view, (x, y) => ofRank(Math.max(x.length, y.length)));

export const compared: Inference = (view) => {
  const [x, y] = [view.get("x").shape, view.get("y").shape];
  const shape = x && y && view.flag("incompatible_shape_error", true) ? broadcastShapes(x, y) : undefined;
  // The verifier lets the result have more axes in front.
  return shape && [...(ofRank(Math.max(0, (view.get("z").rank ?? 0) - shape.length)) ?? []), ...shape];
};

export const batchToSpace: Inference = (view) => {
  const [input, crops, block] = [view.get("input"), view.get("crops").numbers, view.integer("block_size")];
  if (!block) return undefined;
  const spatial = (axis: number) => {
    const [before, after] = crops?.slice(2 * axis - 2) ?? [];
    if (before === undefined || after === undefined) return DYNAMIC;
    return resized(input.size(axis), (size) => size * block - before - after);
  };
  return [resized(input.size(0), (size) => size / block ** 2), spatial(1), spatial(2), input.size(3)];
};

/** The size of a convolution's output along one spatial axis of its input. It may come out negative. */
export function convolvedSize(view: OpView, axis: number): number | undefined {
  const size = view.get("input").size(axis);
  const taps = view.get("filter").size(axis - (channelsFirst(view) ? 2 : 1));
  const [stride, dilation] = [view.integers("strides")?.[axis], view.integers("dilations", [1, 1, 1, 1, 1])?.[axis]];
  if (size === DYNAMIC || taps === DYNAMIC || !stride || !dilation) return undefined;
  const padding = view.string("padding");
  if (padding === "SAME") return Math.ceil(size / stride);
  const pads = padding === "VALID" ? [0, 0] : view.integers("explicit_paddings")?.slice(2 * axis);
  const [before, after] = pads ?? [];
  if (before === undefined || after === undefined) return undefined;
  return windowPlaces(size + before + after, dilated(taps, dilation), stride);
}

export const spatialAxes = (view: OpView, rank: number): number[] =>
  Array.from({ length: rank - 2 }, (_, at) => at + (channelsFirst(view) ? 2 : 1));

export const convolved =
  (rank: number): Inference =>
  (view) => {
    const spatial = spatialAxes(view, rank).map((axis) => convolvedSize(view, axis) ?? DYNAMIC);
    const [batch, channels] = [view.get("input").size(0), view.get("filter").size(-1)];
    return channelsFirst(view) ? [batch, channels, ...spatial] : [batch, ...spatial, channels];
  };

export const sliced: Inference = (view) => {
  const [input, begin, size] = [view.get("input"), view.get("begin"), view.get("size")];
  if (!begin.exactShape || !size.exactShape) return undefined;
  const [starts, lengths] = [begin.numbers, size.numbers];
  if (!starts || !lengths) return ofRank(input.rank);
  const shape = lengths.map((length, axis) =>
    length === -1 ? resized(input.size(axis), (available) => available - (starts[axis] ?? 0)) : length,
  );
  return input.shape || view.get("output").rank === shape.length ? shape : undefined;
};

export const tiled: Inference = (view) => {
  const multiples = view.get("multiples").numbers;
  return view.get("input").shape?.map((size, axis) => {
    const multiple = multiples?.[axis];
    return multiple === undefined ? DYNAMIC : resized(size, (known) => known * multiple);
  });
};

export const transposed: Inference = (view) => {
  const [x, perm] = [view.get("x"), view.get("perm")];
  const order = perm.staticShape && perm.numbers;
  return x.shape && order ? order.map((axis) => x.size(axis)) : ofRank(x.rank);
};

/** The shape of the slices that each pair of `indices` and `data` of tf.DynamicStitch contributes. */
export function stitchedItemShapes(view: OpView): (Shape | undefined)[] {
  const ranks = view.all("indices").map(({ rank }) => rank);
  return view.all("data").map(({ shape }, at) => (ranks[at] === undefined ? undefined : shape?.slice(ranks[at])));
}

export const stitched: Inference = (view) => {
  const lists = view.all("indices").map(({ numbers }) => numbers);
  const item = stitchedItemShapes(view).find((shape) => shape);
  return item && !lists.includes(undefined) ? [new Set(lists.flat()).size, ...item] : undefined;
};

/** The vector that tf.Shape gives. The verifier does not look at that of a scalar. */
export const shapeVector = (rank: number | undefined): Shape | undefined => (rank ? [rank] : undefined);

export const variableShape: Inference = (view) => {
  const handle = dataTypeOf(view.get("input"));
  return shapeVector(handle?.kind === "tf" ? shapeOf(handle.subtypes[0])?.length : undefined);
};

/** The axes along which the gradient of the shape in `own` is summed. */
export const gradientAxes =
  (own: string, other: string): Inference =>
  (view) => {
    const [sizes, others] = [view.get(own).numbers, view.get(other).numbers];
    if (!sizes || !others || [...sizes, ...others].some((size) => size < 0)) return undefined;
    if (view.get(own === "s0" ? "r0" : "r1").rank !== 1) return undefined;
    if (sizes.join() === others.join()) return [0];
    return [Math.max(others.length - sizes.length, 0) + sizes.filter((size) => size === 1).length];
  };

export const withDynamicSize: Inference = (view) => {
  const axis = view.get("dim_index").numbers?.[0];
  return view.get("input").shape?.map((size, at) => (axis === undefined || at === axis ? DYNAMIC : size));
};

/** What tf.XlaBroadcastHelper makes of one operand: that of lower rank gains axes of size 1. */
export const rankMatched =
  (own: string, other: string): Inference =>
  (view) => {
    const [shape, rank, axes] = [view.get(own).shape, view.get(other).rank, view.get("broadcast_dims").numbers];
    if (!shape || rank === undefined || !axes) return undefined;
    const widened = shape.length < rank || (shape.length === rank && own === "rhs");
    return axes.length > 0 && widened ? Array.from({ length: rank }, (_, at) => shape[axes.indexOf(at)] ?? 1) : shape;
  };
