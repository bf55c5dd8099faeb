// What several rules need to know of a tf op. Many of TensorFlow's checks apply only where enough is known.
import { shapeOf } from "../../../ast/type-queries.ts";
import type { Shape } from "../../../ast/types.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import type { Reference } from "../../rule.ts";

export const TF_VERIFIERS: readonly Reference[] = [
  "tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_ops_a_m.cc",
  "tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_ops_n_z.cc",
];

/** The ops that call the function in their attribute `f` with all their operands. */
export const PLAIN_CALLS = ["tf.LegacyCall", "tf.PartitionedCall", "tf.StatefulPartitionedCall"];

export const CUMULATIVE_OPS = ["tf.Cumprod", "tf.Cumsum", "tf.CumulativeLogsumexp"];
export const UNSORTED_SEGMENT_OPS = [
  "tf.UnsortedSegmentMax",
  "tf.UnsortedSegmentMin",
  "tf.UnsortedSegmentProd",
  "tf.UnsortedSegmentSum",
];

export const constantShape = ({ constant }: Part): Shape | undefined =>
  constant?.kind === "elements" ? shapeOf(constant.type) : undefined;

/** The shape of its constant, which may be more precise than its type, or else its static shape. */
export const exactShape = (part: Part): Shape | undefined => constantShape(part) ?? part.staticShape;

const allHave =
  (shape: (part: Part) => Shape | undefined) =>
  (...names: string[]) =>
  (op: OpView): boolean =>
    names.every((name) => shape(op.part(name)));

export const isRanked = allHave(({ shape }) => shape);
export const isStatic = allHave(({ staticShape }) => staticShape);
export const isConstant = allHave(constantShape);

/** Whether the channels follow the batch, as in NCHW. They come last by default. */
export const channelsFirst = (op: OpView): boolean => op.attribute("data_format").string?.startsWith("NC") ?? false;

/** The shape of the slices that each pair of `indices` and `data` of tf.DynamicStitch contributes. */
export function stitchedSlices(op: OpView): (Shape | undefined)[] {
  const ranks = op.values("indices").map(({ rank }) => rank);
  return op.values("data").map(({ shape }, at) => (ranks[at] === undefined ? undefined : shape?.slice(ranks[at])));
}

/** The rows of its result that tf.DynamicStitch fills, where all its indices are constants. */
export function stitchedRows(op: OpView): ReadonlySet<number | undefined> | undefined {
  const lists = op.values("indices").map(({ numbers }) => numbers);
  return lists.includes(undefined) ? undefined : new Set(lists.flat());
}

/** The two shapes that tf.BroadcastGradientArgs is given, where both are constants without a negative size. */
export function gradientShapes(op: OpView): readonly [Shape, Shape] | undefined {
  const [first, second] = [op.operand("s0").numbers, op.operand("s1").numbers];
  return first && second && [...first, ...second].every((size) => size >= 0) ? [first, second] : undefined;
}

export const channelAxis = (op: OpView): number => (channelsFirst(op) ? 1 : -1);
