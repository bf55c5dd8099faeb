import { DYNAMIC, type Shape } from "../../../../ast/types.ts";
import { firstFault } from "../../../first-fault.ts";
import { type HloOp, known } from "../hlo-op.ts";
import type { Check, Constraints } from "../hlo-rule.ts";
import {
  atLeast,
  attributeFault,
  distinct,
  equal,
  fits,
  hasLength,
  inRange,
  lengthOf,
  noMore,
  numberIn,
  pairedSizes,
  type Quantity,
  quantity,
  rankOf,
  sizeOf,
  sorted,
} from "./dimensions.ts";
import { without } from "./shapes.ts";

// The dimension numbers of gather and scatter, which mirror each other.

const INDEX_VECTOR = "index_vector_dim";

/** The shape of the indices without the dimension that holds one index vector, which may be an implied last one. */
export const batchShape = (op: HloOp, indices: string): Shape =>
  without(op.item(indices).shape, [op.number(INDEX_VECTOR)]);

const indexVectorSize = (indices: string): Quantity =>
  quantity("the size of an index vector", (op) => op.item(indices).shape[op.number(INDEX_VECTOR)] ?? 1);

const indexVectorInRange = (indices: string): Check[] => [
  noMore(numberIn(INDEX_VECTOR), rankOf(indices)),
  atLeast(INDEX_VECTOR, 0),
];

const avoidsIndexVector =
  (name: string): Check =>
  (op) =>
    op.numbers(name).includes(op.number(INDEX_VECTOR))
      ? attributeFault(op, name, `holds ${INDEX_VECTOR}, ${op.number(INDEX_VECTOR)}`, "batch along other dimensions")
      : undefined;

export function singleSliceFault(op: HloOp, name: string, sliceSizes: readonly number[]) {
  return firstFault(op.numbers(name), (axis) => {
    const size = known(sliceSizes[axis]);
    if (size <= 1) return undefined;
    return attributeFault(
      op,
      name,
      `holds dimension ${axis}, whose slice size is ${size} and not 1`,
      "slice one element there",
    );
  });
}

const singleSlices =
  (name: string): Check =>
  (op) =>
    singleSliceFault(op, name, op.numbers("slice_sizes"));

/** The batch dimensions of the indices, with those of one slice set among them. */
export function gatheredShape(op: HloOp, sliceSizes: Shape): Shape {
  const offsets = without(sliceSizes, [...op.numbers("collapsed_slice_dims"), ...op.numbers("operand_batching_dims")]);
  const shape = [...batchShape(op, "start_indices")];
  op.numbers("offset_dims").forEach((axis, at) => {
    shape.splice(axis, 0, offsets[at] ?? DYNAMIC);
  });
  return shape;
}

const rankWithWindow = (text: string, indices: string, window: string): Quantity =>
  quantity(text, (op) => batchShape(op, indices).length + op.numbers(window).length);

export const gatherNumbers = (): Constraints => ({
  C1: equal(rankOf("operand"), lengthOf("offset_dims", "collapsed_slice_dims", "operand_batching_dims")),
  C2: indexVectorInRange("start_indices"),
  C3: hasLength("start_index_map", indexVectorSize("start_indices")),
  C4: [sorted("offset_dims"), distinct("offset_dims")],
  C5: inRange("offset_dims", rankWithWindow("the rank of the result", "start_indices", "offset_dims")),
  C6: distinct("collapsed_slice_dims", "operand_batching_dims"),
  C7: sorted("collapsed_slice_dims"),
  C8: inRange("collapsed_slice_dims", rankOf("operand")),
  C10: sorted("operand_batching_dims"),
  C11: inRange("operand_batching_dims", rankOf("operand")),
  C13: distinct("start_indices_batching_dims"),
  C14: inRange("start_indices_batching_dims", rankOf("start_indices")),
  C15: avoidsIndexVector("start_indices_batching_dims"),
  C16: hasLength("operand_batching_dims", lengthOf("start_indices_batching_dims")),
  C17: pairedSizes("operand", "operand_batching_dims", "start_indices", "start_indices_batching_dims"),
  C18: distinct("start_index_map", "operand_batching_dims"),
  C19: inRange("start_index_map", rankOf("operand")),
});

export const gatherSlices = (): Constraints => ({
  C20: hasLength("slice_sizes", rankOf("operand")),
  C9: singleSlices("collapsed_slice_dims"),
  C12: singleSlices("operand_batching_dims"),
  C21: fits("slice_sizes", "operand"),
});

const windowsFit: Check = (op) => {
  const dropped = [...op.numbers("inserted_window_dims"), ...op.numbers("input_batching_dims")];
  const inputAxes = without([...op.item("inputs").shape.keys()], dropped);
  return firstFault(op.numbers("update_window_dims"), (axis, at) =>
    noMore(sizeOf("updates", axis), sizeOf("inputs", known(inputAxes[at])))(op),
  );
};

export const scatterNumbers = (): Constraints => ({
  C22: indexVectorInRange("scatter_indices"),
  C2: equal(rankOf("inputs"), lengthOf("update_window_dims", "inserted_window_dims", "input_batching_dims")),
  C7: [sorted("update_window_dims"), distinct("update_window_dims")],
  C8: inRange("update_window_dims", rankOf("updates")),
  C9: distinct("inserted_window_dims", "input_batching_dims"),
  C10: sorted("inserted_window_dims"),
  C11: inRange("inserted_window_dims", rankOf("inputs")),
  C12: sorted("input_batching_dims"),
  C13: inRange("input_batching_dims", rankOf("inputs")),
  C14: distinct("scatter_indices_batching_dims"),
  C16: avoidsIndexVector("scatter_indices_batching_dims"),
  C15: inRange("scatter_indices_batching_dims", rankOf("scatter_indices")),
  C17: hasLength("input_batching_dims", lengthOf("scatter_indices_batching_dims")),
  C18: pairedSizes("inputs", "input_batching_dims", "scatter_indices", "scatter_indices_batching_dims"),
  C19: hasLength("scatter_dims_to_operand_dims", indexVectorSize("scatter_indices")),
  C20: distinct("scatter_dims_to_operand_dims", "input_batching_dims"),
  C21: inRange("scatter_dims_to_operand_dims", rankOf("inputs")),
  C4: [
    equal(
      rankOf("updates"),
      rankWithWindow("the rank that the indices and the window give", "scatter_indices", "update_window_dims"),
    ),
    windowsFit,
  ],
});
