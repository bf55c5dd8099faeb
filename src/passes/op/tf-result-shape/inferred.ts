// The shapes that TensorFlow's verifier expects of results. Each is undefined where the verifier expects none.
import { dilated, resized, windowPlaces } from "../../../ast/sizes.ts";
import { dataTypeOf, shapeOf } from "../../../ast/type-queries.ts";
import { DYNAMIC, type Shape } from "../../../ast/types.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import { broadcastShapes } from "../../../dialects/shapes.ts";
import { batchProduct, reshaped } from "../../checks/tensor-ops.ts";
import {
  channelsFirst,
  constantShape,
  exactShape,
  gradientShapes,
  stitchedRows,
  stitchedSlices,
} from "../../checks/tf/ops.ts";

export type Inference = (op: OpView) => Shape | undefined;

/** No tensor has more axes, so a longer list is not worth expanding. */
const HIGHEST_RANK = 254;

const ofRank = (rank = DYNAMIC): Shape | undefined =>
  rank === DYNAMIC || rank > HIGHEST_RANK ? undefined : new Array(rank).fill(DYNAMIC);

export const reshapedTensor: Inference = (op) => {
  const shape = op.operand("shape");
  return constantShape(shape) ? reshaped(op.operand("tensor"), shape) : ofRank(shape.size(0));
};

/** The verifier of tf.BatchMatMul does not compare the result's batch sizes. */
export const productOfAnyBatch: Inference = (op) => batchProduct(op, (x, y) => ofRank(Math.max(x.length, y.length)));

export const compared: Inference = (op) => {
  const [x, y] = [op.operand("x").shape, op.operand("y").shape];
  const shape = x && y && op.attribute("incompatible_shape_error").flagOr(true) ? broadcastShapes(x, y) : undefined;
  // The verifier lets the result have more axes in front.
  return shape && [...(ofRank(Math.max(0, (op.result().rank ?? 0) - shape.length)) ?? []), ...shape];
};

export const batchToSpace: Inference = (op) => {
  const [input, crops, block] = [op.operand("input"), op.operand("crops").numbers, op.attribute("block_size").integer];
  if (!block) return undefined;
  const spatial = (axis: number) => {
    const [before, after] = crops?.slice(2 * axis - 2) ?? [];
    if (before === undefined || after === undefined) return DYNAMIC;
    return resized(input.size(axis), (size) => size * block - before - after);
  };
  const batch = resized(input.size(0), (size) => size / block ** 2);
  return Number.isInteger(batch) ? [batch, spatial(1), spatial(2), input.size(3)] : undefined;
};

/** The size of a convolution's output along each spatial axis of its input, where known. It may come out negative. */
export function convolvedSizes(op: OpView, rank: number) {
  const [input, filter, padding] = [op.operand("input"), op.operand("filter"), op.attribute("padding").string];
  const [strides, dilations] = [op.attribute("strides").numbers, op.attribute("dilations").numbersOr([1, 1, 1, 1, 1])];
  return Array.from({ length: rank - 2 }, (_, at) => {
    const axis = at + (channelsFirst(op) ? 2 : 1);
    const [size, taps, stride, dilation] = [input.size(axis), filter.size(at), strides?.[axis], dilations?.[axis]];
    if (size === DYNAMIC || taps === DYNAMIC || !stride || !dilation) return { axis };
    if (padding === "SAME") return { axis, size: Math.ceil(size / stride) };
    const [before, after] =
      padding === "VALID" ? [0, 0] : (op.attribute("explicit_paddings").numbers?.slice(2 * axis) ?? []);
    if (before === undefined || after === undefined) return { axis };
    return { axis, size: windowPlaces(size + before + after, dilated(taps, dilation), stride) };
  });
}

export const sliced: Inference = (op) => {
  const [input, begin, size] = [op.operand("input"), op.operand("begin"), op.operand("size")];
  if (!exactShape(begin) || !exactShape(size)) return undefined;
  const [starts, lengths] = [begin.numbers, size.numbers];
  if (!starts || !lengths) return ofRank(input.rank);
  const shape = lengths.map((length, axis) =>
    length === -1 ? resized(input.size(axis), (available) => available - (starts[axis] ?? 0)) : length,
  );
  return input.shape || op.result().rank === shape.length ? shape : undefined;
};

export const tiled: Inference = (op) => {
  const multiples = op.operand("multiples").numbers;
  return op.operand("input").shape?.map((size, axis) => {
    const multiple = multiples?.[axis];
    return multiple === undefined || multiple < 0 ? DYNAMIC : resized(size, (known) => known * multiple);
  });
};

export const transposed: Inference = (op) => {
  const [x, perm] = [op.operand("x"), op.operand("perm")];
  const order = perm.staticShape && perm.numbers;
  return x.shape && order ? order.map((axis) => x.size(axis)) : ofRank(x.rank);
};

export const stitched: Inference = (op) => {
  const [rows, slice] = [stitchedRows(op), stitchedSlices(op).find((shape) => shape)];
  return rows && slice && [rows.size, ...slice];
};

/** The vector that tf.Shape gives. The verifier does not look at that of a scalar. */
export const shapeVector = (shape: Shape | undefined): Shape | undefined =>
  shape?.length ? [shape.length] : undefined;

export const variableShape: Inference = (op) => {
  const handle = dataTypeOf(op.operand("input"));
  return handle?.kind === "tf" ? shapeVector(shapeOf(handle.subtypes[0])) : undefined;
};

/** Each result of tf.BroadcastGradientArgs lists the axes along which the gradient of one operand is summed. */
export const gradientAxes =
  (index: 0 | 1): Inference =>
  (op) => {
    const shapes = gradientShapes(op);
    if (!shapes || op.result(index).rank !== 1) return undefined;
    const [own, other] = [shapes[index], shapes[index === 0 ? 1 : 0]];
    if (own.join() === other.join()) return [0];
    return [Math.max(other.length - own.length, 0) + own.filter((size) => size === 1).length];
  };

export const withDynamicSize: Inference = (op) => {
  const axis = op.operand("dim_index").numbers?.[0];
  return op.operand("input").shape?.map((size, at) => (axis === undefined || at === axis ? DYNAMIC : size));
};

/** What tf.XlaBroadcastHelper makes of one operand: that of lower rank gains axes of size 1. */
export const rankMatched =
  (own: string, other: string): Inference =>
  (op) => {
    const [shape, rank, axes] = [op.operand(own).shape, op.operand(other).rank, op.operand("broadcast_dims").numbers];
    if (!shape || rank === undefined || !axes) return undefined;
    const widened = shape.length < rank || (shape.length === rank && own === "rhs");
    return axes.length > 0 && widened ? Array.from({ length: rank }, (_, at) => shape[axes.indexOf(at)] ?? 1) : shape;
  };
