// The dimension numbers of dot_general and the convolutions.

import { when } from "../../checks/combine.ts";
import type { Constraints } from "../../checks/hlo/constraints.ts";
import { spatialRank } from "../../checks/hlo/convolution.ts";
import { axesOf, distinct, lengthIs, pairedSizes } from "../../checks/hlo/dimensions.ts";
import {
  equal,
  lengthOf,
  multipleOf,
  noMore,
  numberIn,
  type Quantity,
  rankOf,
  sizeOf,
} from "../../checks/hlo/quantities.ts";
import { rankIs } from "../../checks/hlo/shapes.ts";
import { orMore } from "../../checks/rank.ts";
import { hasShape } from "../../checks/shape.ts";
import type { Check } from "../../rule.ts";

export const dotNumbers: Constraints = {
  C1: lengthIs("lhs_batching_dimensions", lengthOf("rhs_batching_dimensions")),
  C2: lengthIs("lhs_contracting_dimensions", lengthOf("rhs_contracting_dimensions")),
  C3: distinct("lhs_batching_dimensions", "lhs_contracting_dimensions"),
  C4: distinct("rhs_batching_dimensions", "rhs_contracting_dimensions"),
  C5: axesOf("lhs_batching_dimensions", "lhs"),
  C6: axesOf("lhs_contracting_dimensions", "lhs"),
  C7: axesOf("rhs_batching_dimensions", "rhs"),
  C8: axesOf("rhs_contracting_dimensions", "rhs"),
  C9: pairedSizes("lhs", "lhs_batching_dimensions", "rhs", "rhs_batching_dimensions"),
  C10: pairedSizes("lhs", "lhs_contracting_dimensions", "rhs", "rhs_contracting_dimensions"),
};

/** A layout names each dimension of its tensor once. All three tensors have the rank of `lhs`. */
const layout = (...names: string[]): Check[] => [...names.map((name) => axesOf(name, "lhs")), distinct(...names)];

const inputFeatures = sizeOf("lhs", "input_feature_dimension");
const outputFeatures = sizeOf("rhs", "kernel_output_feature_dimension");
const [batchGroups, featureGroups] = [numberIn("batch_group_count"), numberIn("feature_group_count")];

const featuresPerGroup: Quantity = {
  text: "the number of input features in a group",
  of(op) {
    const [features, groups] = [inputFeatures.of(op), featureGroups.of(op)];
    return features !== undefined && groups ? features / groups : undefined;
  },
};

export const convolutionNumbers: Constraints = {
  C1: [rankIs("lhs", orMore(2)), equal(rankOf("rhs"), rankOf("lhs"))],
  C12: lengthIs("input_spatial_dimensions", spatialRank),
  C17: lengthIs("kernel_spatial_dimensions", spatialRank),
  C19: lengthIs("output_spatial_dimensions", spatialRank),
  C13: layout("input_batch_dimension", "input_feature_dimension", "input_spatial_dimensions"),
  C18: layout("kernel_input_feature_dimension", "kernel_output_feature_dimension", "kernel_spatial_dimensions"),
  C20: layout("output_batch_dimension", "output_feature_dimension", "output_spatial_dimensions"),
  C23: when((op) => (batchGroups.of(op) ?? 1) > 1, noMore(featureGroups, 1)),
  C10: multipleOf(sizeOf("lhs", "input_batch_dimension"), batchGroups),
  C11: multipleOf(inputFeatures, featureGroups),
  C14: equal(sizeOf("rhs", "kernel_input_feature_dimension"), featuresPerGroup),
  C15: multipleOf(outputFeatures, batchGroups),
  C16: multipleOf(outputFeatures, featureGroups),
};

export const dynamicPadding: Check = (op) => {
  const rows = spatialRank.of(op);
  return rows === undefined
    ? undefined
    : hasShape(op.operand("padding"), [rows, 2], "two amounts for each spatial dimension");
};
