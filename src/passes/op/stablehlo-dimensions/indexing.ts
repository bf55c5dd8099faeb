// The dimension numbers of gather and scatter, which mirror each other.

import { DYNAMIC } from "../../../ast/types.ts";
import { axisExists, fromStart } from "../../checks/axis.ts";
import { firstFinding } from "../../checks/combine.ts";
import type { Constraints } from "../../checks/hlo/constraints.ts";
import { atLeast, axesOf, distinct, fitsOperand, lengthIs, pairedSizes, sorted } from "../../checks/hlo/dimensions.ts";
import { slicesOneAlong, withWindow } from "../../checks/hlo/indexing.ts";
import { numberOf, numbersOf } from "../../checks/hlo/inputs.ts";
import { equal, lengthOf, noMore, numberIn, type Quantity, rankOf, sizeOf } from "../../checks/hlo/quantities.ts";
import { without } from "../../checks/hlo/shapes.ts";
import { unmet } from "../../checks/requirement.ts";
import type { Check } from "../../rule.ts";

const INDEX_VECTOR = "index_vector_dim";

const indexVectorSize = (indices: string): Quantity => ({
  text: "the size of an index vector",
  of(op) {
    const [{ shape }, axis] = [op.operand(indices), numberOf(op, INDEX_VECTOR)];
    const size = shape && axis !== undefined ? (shape[axis] ?? 1) : DYNAMIC;
    return size === DYNAMIC ? undefined : size;
  },
});

const indexVectorInRange = (indices: string): Check[] => [
  noMore(numberIn(INDEX_VECTOR), rankOf(indices)),
  atLeast(INDEX_VECTOR, 0),
];

const avoidsIndexVector =
  (name: string): Check =>
  (op) => {
    const axis = numberOf(op, INDEX_VECTOR);
    if (axis === undefined || !numbersOf(op, name)?.includes(axis)) return undefined;
    return unmet(op.attribute(name), `must not hold ${INDEX_VECTOR}`, "batch along other dimensions", `holds ${axis}`);
  };

const offsetsInResult: Check = (op) =>
  axisExists(op.attribute("offset_dims"), withWindow(op, "start_indices", "offset_dims")?.length, fromStart);

export const gatherNumbers: Constraints = {
  C1: equal(rankOf("operand"), lengthOf("offset_dims", "collapsed_slice_dims", "operand_batching_dims")),
  C2: indexVectorInRange("start_indices"),
  C3: lengthIs("start_index_map", indexVectorSize("start_indices")),
  C4: [sorted("offset_dims"), distinct("offset_dims")],
  C5: offsetsInResult,
  C6: distinct("collapsed_slice_dims", "operand_batching_dims"),
  C7: sorted("collapsed_slice_dims"),
  C8: axesOf("collapsed_slice_dims", "operand"),
  C10: sorted("operand_batching_dims"),
  C11: axesOf("operand_batching_dims", "operand"),
  C13: distinct("start_indices_batching_dims"),
  C14: axesOf("start_indices_batching_dims", "start_indices"),
  C15: avoidsIndexVector("start_indices_batching_dims"),
  C16: lengthIs("operand_batching_dims", lengthOf("start_indices_batching_dims")),
  C17: pairedSizes("operand", "operand_batching_dims", "start_indices", "start_indices_batching_dims"),
  C18: distinct("start_index_map", "operand_batching_dims"),
  C19: axesOf("start_index_map", "operand"),
};

export const gatherSlices: Constraints = {
  C20: lengthIs("slice_sizes", rankOf("operand")),
  C9: slicesOneAlong("collapsed_slice_dims"),
  C12: slicesOneAlong("operand_batching_dims"),
  C21: fitsOperand("slice_sizes"),
};

const updatesRank: Quantity = {
  text: "the rank that the indices and the window give",
  of: (op) => withWindow(op, "scatter_indices", "update_window_dims")?.length,
};

const windowsFit: Check = (op) => {
  const allAxes = op.operand("inputs").shape?.map((_, axis) => axis);
  const inputAxes = without(allAxes, numbersOf(op, "inserted_window_dims", "input_batching_dims"));
  return firstFinding(numbersOf(op, "update_window_dims"), (axis, at) => {
    const inputAxis = inputAxes?.[at];
    return inputAxis === undefined ? undefined : noMore(sizeOf("updates", axis), sizeOf("inputs", inputAxis))(op);
  });
};

export const scatterNumbers: Constraints = {
  C22: indexVectorInRange("scatter_indices"),
  C2: equal(rankOf("inputs"), lengthOf("update_window_dims", "inserted_window_dims", "input_batching_dims")),
  C7: [sorted("update_window_dims"), distinct("update_window_dims")],
  C8: axesOf("update_window_dims", "updates"),
  C9: distinct("inserted_window_dims", "input_batching_dims"),
  C10: sorted("inserted_window_dims"),
  C11: axesOf("inserted_window_dims", "inputs"),
  C12: sorted("input_batching_dims"),
  C13: axesOf("input_batching_dims", "inputs"),
  C14: distinct("scatter_indices_batching_dims"),
  C16: avoidsIndexVector("scatter_indices_batching_dims"),
  C15: axesOf("scatter_indices_batching_dims", "scatter_indices"),
  C17: lengthIs("input_batching_dims", lengthOf("scatter_indices_batching_dims")),
  C18: pairedSizes("inputs", "input_batching_dims", "scatter_indices", "scatter_indices_batching_dims"),
  C19: lengthIs("scatter_dims_to_operand_dims", indexVectorSize("scatter_indices")),
  C20: distinct("scatter_dims_to_operand_dims", "input_batching_dims"),
  C21: axesOf("scatter_dims_to_operand_dims", "inputs"),
  C4: [equal(rankOf("updates"), updatesRank), windowsFit],
};
