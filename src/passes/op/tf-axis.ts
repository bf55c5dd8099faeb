import type { Part } from "../../dialects/part.ts";
import { type AxisRange, axisExists, fromStart } from "../checks/axis.ts";
import { forOps, when } from "../checks/combine.ts";
import { noneBelow } from "../checks/numbers.ts";
import { unmet } from "../checks/requirement.ts";
import { CUMULATIVE_OPS, isRanked, isStatic, TF_VERIFIERS } from "../checks/tf/ops.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

/** `axes` names an attribute or a constant operand. */
const axesOf =
  (tensor: string, axes: string, range?: AxisRange): Check =>
  (op) =>
    axisExists(op.part(axes), op.operand(tensor).rank, range);

/** The attribute `axis` places a new axis, so it counts in a tensor that has one axis more than the operand. */
const newAxisOf =
  (tensors: string, range?: AxisRange): Check =>
  (op) => {
    const rank = op.values(tensors).find(({ shape }) => shape)?.rank;
    return rank === undefined ? undefined : axisExists(op.attribute("axis"), rank + 1, range);
  };

/** Undefined where the axis counts from the end of an unranked tensor. */
function countedFromStart(axis: number | undefined, { rank }: Part): number | undefined {
  if (axis === undefined || axis >= 0) return axis;
  return rank === undefined ? undefined : axis + rank;
}

const gathersAfterBatch: Check = (op) => {
  const batch = countedFromStart(op.attribute("batch_dims").integerOr(0), op.operand("indices"));
  const axis = countedFromStart(op.operand("axis").numbers?.[0], op.operand("params"));
  if (batch === undefined || axis === undefined || axis >= batch) return undefined;
  const help = "gather along a later axis, or lower `batch_dims`";
  return unmet(op.operand("axis"), `must be at least \`batch_dims\` (${batch})`, help, `is ${axis}`);
};

const hasAxisToUnpack: Check = (op) => {
  const value = op.operand("value");
  return value.rank === 0 ? unmet(value, "must have an axis to unpack", "use the scalar as it is") : undefined;
};

const packAlong = (axis: string) =>
  exampleOf("tf.Pack", ["tensor<4xf32>", "tensor<4xf32>"], "tensor<4x2xf32>", `axis = ${axis} : i64`);

export const tfAxis = defineRule({
  id: "op/tf-axis",
  severity: "error",
  stage: "verifier",
  summary: "An axis that a tf op names must exist in the tensor that it refers to.",
  why: "TensorFlow's verifier checks an axis against the tensor's rank when it is an attribute, or comes straight from a constant.",
  references: TF_VERIFIERS,
  examples: examplePair(packAlong, "2", "1"),
  checks: {
    ...forOps(["tf.All", "tf.Any"], when(isRanked("reduction_indices"), axesOf("input", "reduction_indices"))),
    ...forOps(CUMULATIVE_OPS, axesOf("x", "axis")),
    "tf.GatherV2": [
      axesOf("indices", "batch_dims", (rank) => [-rank, rank]),
      axesOf("params", "axis"),
      gathersAfterBatch,
    ],
    "tf.OneHot": [newAxisOf("indices", (rank) => [-1, rank - 1]), (op) => noneBelow(op.attribute("axis"), -1)],
    "tf.Pack": newAxisOf("values"),
    "tf.Split": axesOf("value", "split_dim"),
    "tf.SplitV": when(isRanked("size_splits"), axesOf("value", "split_dim")),
    "tf.Squeeze": axesOf("input", "squeeze_dims"),
    "tf.Transpose": when(isRanked("y"), when(isStatic("perm"), axesOf("x", "perm"))),
    "tf.Unpack": [hasAxisToUnpack, axesOf("value", "axis")],
    "tf.XlaSetDynamicDimensionSize": axesOf("input", "dim_index", fromStart),
  },
});
