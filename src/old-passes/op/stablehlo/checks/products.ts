import type { Shape } from "../../../../ast/types.ts";
import { firstFault } from "../../../first-fault.ts";
import { resized } from "../../sizes.ts";
import { type HloOp, known } from "../hlo-op.ts";
import { type Check, type Constraints, when } from "../hlo-rule.ts";
import {
  atLeast,
  distinct,
  emptyOrLength,
  equal,
  hasLength,
  inRange,
  lengthOf,
  multipleOf,
  noLess,
  noMore,
  numberIn,
  padding,
  pairedSizes,
  type Quantity,
  quantity,
  rankOf,
  sizeOf,
} from "./dimensions.ts";
import { shaped, windowCounts, without } from "./shapes.ts";

// The dimension numbers of dot_general and the convolutions, and the shapes that they give.

export const dotNumbers = (): Constraints => ({
  C1: hasLength("lhs_batching_dimensions", lengthOf("rhs_batching_dimensions")),
  C2: hasLength("lhs_contracting_dimensions", lengthOf("rhs_contracting_dimensions")),
  C3: distinct("lhs_batching_dimensions", "lhs_contracting_dimensions"),
  C4: distinct("rhs_batching_dimensions", "rhs_contracting_dimensions"),
  C5: inRange("lhs_batching_dimensions", rankOf("lhs")),
  C6: inRange("lhs_contracting_dimensions", rankOf("lhs")),
  C7: inRange("rhs_batching_dimensions", rankOf("rhs")),
  C8: inRange("rhs_contracting_dimensions", rankOf("rhs")),
  C9: pairedSizes("lhs", "lhs_batching_dimensions", "rhs", "rhs_batching_dimensions"),
  C10: pairedSizes("lhs", "lhs_contracting_dimensions", "rhs", "rhs_contracting_dimensions"),
});

export function dotShape(op: HloOp): Shape {
  const batch = op.numbers("lhs_batching_dimensions").map((axis) => op.item("lhs").size(axis));
  const free = (side: string) =>
    without(op.item(side).shape, [
      ...op.numbers(`${side}_batching_dimensions`),
      ...op.numbers(`${side}_contracting_dimensions`),
    ]);
  return [...batch, ...free("lhs"), ...free("rhs")];
}

/** A layout names each dimension of its tensor once. */
const layout = (...names: [string, string, string]): Check[] => [
  ...names.map((name) => inRange(name, rankOf("lhs"))),
  distinct(...names),
];

const spatialRank: Quantity = (op) => ({
  text: "the number of spatial dimensions",
  value: op.item("lhs").shape.length - 2,
});

export const dynamicPadding: Check = (op) => shaped("padding", () => [spatialRank(op).value, 2])(op);

export const convolutionWindow = (): Constraints => ({
  C2: emptyOrLength("window_strides", spatialRank),
  C3: atLeast("window_strides", 1),
  C4: padding(spatialRank),
  C5: emptyOrLength("lhs_dilation", spatialRank),
  C6: atLeast("lhs_dilation", 1),
  C7: emptyOrLength("rhs_dilation", spatialRank),
  C8: atLeast("rhs_dilation", 1),
  C9: emptyOrLength("window_reversal", spatialRank),
  unnumbered: (op) => firstFault(op.numbers("kernel_spatial_dimensions"), (axis) => noLess(sizeOf("rhs", axis), 1)(op)),
});

export function convolutionNumbers(): Constraints {
  const inputFeatures = sizeOf("lhs", "input_feature_dimension");
  const outputFeatures = sizeOf("rhs", "kernel_output_feature_dimension");
  const featuresPerGroup = quantity("the number of input features in a group", (op) =>
    resized(inputFeatures(op).value, (size) => size / op.number("feature_group_count")),
  );
  return {
    C1: [noLess(rankOf("lhs"), 2), equal(rankOf("rhs"), rankOf("lhs"))],
    C12: hasLength("input_spatial_dimensions", spatialRank),
    C17: hasLength("kernel_spatial_dimensions", spatialRank),
    C19: hasLength("output_spatial_dimensions", spatialRank),
    C13: layout("input_batch_dimension", "input_feature_dimension", "input_spatial_dimensions"),
    C18: layout("kernel_input_feature_dimension", "kernel_output_feature_dimension", "kernel_spatial_dimensions"),
    C20: layout("output_batch_dimension", "output_feature_dimension", "output_spatial_dimensions"),
    C23: when((op) => op.number("batch_group_count") > 1, noMore(numberIn("feature_group_count"), 1)),
    C10: multipleOf(sizeOf("lhs", "input_batch_dimension"), numberIn("batch_group_count")),
    C11: multipleOf(inputFeatures, numberIn("feature_group_count")),
    C14: equal(sizeOf("rhs", "kernel_input_feature_dimension"), featuresPerGroup),
    C15: multipleOf(outputFeatures, numberIn("batch_group_count")),
    C16: multipleOf(outputFeatures, numberIn("feature_group_count")),
  };
}

export function convolutionShape(op: HloOp): Shape {
  const [lhs, rhs] = [op.item("lhs"), op.item("rhs")];
  const spatial = windowCounts(
    op,
    op.numbers("input_spatial_dimensions").map((axis) => lhs.size(axis)),
    op.numbers("kernel_spatial_dimensions").map((axis) => rhs.size(axis)),
    { baseDilations: "lhs_dilation", windowDilations: "rhs_dilation" },
  );
  const batch = resized(lhs.size(op.number("input_batch_dimension")), (size) => size / op.number("batch_group_count"));
  return lhs.shape.map((_, axis) => {
    if (axis === op.number("output_batch_dimension")) return batch;
    if (axis === op.number("output_feature_dimension")) return rhs.size(op.number("kernel_output_feature_dimension"));
    return known(spatial[op.numbers("output_spatial_dimensions").indexOf(axis)]);
  });
}
