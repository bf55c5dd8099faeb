import { exampleOf } from "../../../example.ts";
import { defineRule } from "../../../rule.ts";
import type { OpView } from "../../op-view.ts";
import { type Check, checksByOp, isRanked, when } from "./checks.ts";

/** The least and the greatest axis allowed for a tensor of some rank. */
type Range = (rank: number) => readonly [least: number, most: number];

const fromEitherEnd: Range = (rank) => [-rank, rank - 1];
const fromStart: Range = (rank) => [0, rank - 1];

/** `source` names an attribute or a constant operand that holds one or more axes of the operand `target`. */
const axesOf =
  (target: string, source: string, range = fromEitherEnd): Check =>
  (view) => {
    const tensor = view.all(target).find(({ rank }) => rank !== undefined);
    if (tensor?.rank === undefined) return undefined;
    const [least, most] = range(tensor.rank);
    const [operand] = view.all(source);
    const axes = operand ? operand.numbers : (view.integers(source) ?? [view.integer(source)]);
    const stray = axes?.find((axis) => axis !== undefined && (axis < least || axis > most));
    if (stray === undefined) return undefined;
    const requirement =
      least > most
        ? `must name no axis of the scalar ${tensor.label}`
        : `must be from ${least} to ${most} for ${tensor.label} of rank ${tensor.rank}`;
    const help = `choose an axis in that range, or correct the rank of ${tensor.label}`;
    const found = `${axes?.length === 1 ? "is" : "holds"} ${stray}`;
    return view.faultIn(source, requirement, help, found);
  };

/** Undefined where the axis counts from the end of an unranked tensor. */
function countedFromStart(axis: number | undefined, rank: number | undefined): number | undefined {
  if (axis === undefined || axis >= 0) return axis;
  return rank === undefined ? undefined : axis + rank;
}

const gathersAfterBatch: Check = (view) => {
  const batch = countedFromStart(view.integer("batch_dims", 0), view.get("indices").rank);
  const axis = countedFromStart(view.get("axis").numbers?.[0], view.get("params").rank);
  if (batch === undefined || axis === undefined || axis >= batch) return undefined;
  const help = "gather along a later axis, or lower `batch_dims`";
  return view.get("axis").fault(`must be at least \`batch_dims\` (${batch})`, help, `is ${axis}`);
};

const oneHotAxis: Check = (view) => {
  const axis = view.integer("axis") ?? -1;
  if (axis >= -1) return undefined;
  return view.attributeFault("axis", "must be -1 or more", "count the axis from the start", `is ${axis}`);
};

const unpacksScalar: Check = (view) => {
  const value = view.get("value");
  return value.rank === 0 ? value.fault("must have an axis to unpack", "use the scalar as it is") : undefined;
};

const knowsPermutation = (view: OpView) => view.get("y").rank !== undefined && !!view.get("perm").staticShape;

export const tfAxis = defineRule({
  id: "op/tf-axis",
  severity: "error",
  verifier: true,
  summary: "An axis that a tf op names must exist in the tensor that it refers to.",
  why: "TensorFlow's verifier checks an axis against the tensor's rank when it is an attribute, or comes straight from a constant.",
  examples: {
    failing: exampleOf("tf.Pack", ["tensor<4xf32>", "tensor<4xf32>"], "tensor<4x2xf32>", "axis = 2 : i64"),
    passing: exampleOf("tf.Pack", ["tensor<4xf32>", "tensor<4xf32>"], "tensor<4x2xf32>", "axis = 1 : i64"),
  },
  ...checksByOp({
    "All Any": [when(isRanked("reduction_indices"), axesOf("input", "reduction_indices"))],
    "Cumprod Cumsum CumulativeLogsumexp": [axesOf("x", "axis")],
    GatherV2: [axesOf("indices", "batch_dims", (rank) => [-rank, rank]), axesOf("params", "axis"), gathersAfterBatch],
    OneHot: [axesOf("indices", "axis", (rank) => [-1, rank]), oneHotAxis],
    Pack: [axesOf("values", "axis", (rank) => [-rank - 1, rank])],
    Split: [axesOf("value", "split_dim")],
    SplitV: [when(isRanked("size_splits"), axesOf("value", "split_dim"))],
    Squeeze: [axesOf("input", "squeeze_dims")],
    Transpose: [when(knowsPermutation, axesOf("x", "perm"))],
    Unpack: [unpacksScalar, axesOf("value", "axis")],
    XlaSetDynamicDimensionSize: [axesOf("input", "dim_index", fromStart)],
  }),
});
