import { counted } from "../../../../diagnostics/wording.ts";
import { examplePair, inFunction } from "../../../example.ts";
import { firstFault } from "../../../first-fault.ts";
import { showNumbers } from "../../sizes.ts";
import {
  atLeast,
  attributeFault,
  countOf,
  distinct,
  emptyOrLength,
  equal,
  fits,
  hasLength,
  inRange,
  lengthOf,
  multipleOf,
  noLess,
  noMore,
  numberIn,
  padding,
  quantity,
  rankOf,
  sizeOf,
} from "../checks/dimensions.ts";
import { gatherNumbers, gatherSlices, scatterNumbers } from "../checks/indexing.ts";
import { convolutionNumbers, convolutionWindow, dotNumbers, dynamicPadding } from "../checks/products.ts";
import { gathersEachStatically } from "../checks/shapes.ts";
import { known } from "../hlo-op.ts";
import { type Check, type Constraints, citing, defineHloRule, when } from "../hlo-rule.ts";

const inEach =
  (name: string, slot: string): Check =>
  (op) =>
    firstFault(op.items(slot), (item) =>
      inRange(
        name,
        quantity(`the rank of ${item.name}`, () => item.shape.length),
      )(op),
    );

const startsBeforeLimits: Check = (op) =>
  firstFault(op.numbers("start_indices"), (start, axis) => {
    const limit = known(op.numbers("limit_indices")[axis]);
    if (start <= limit) return undefined;
    return attributeFault(
      op,
      "start_indices",
      `holds ${start} for dimension ${axis}, past its limit ${limit}`,
      "swap the two",
    );
  });

const mapsAllInOrder: Check = (op) => {
  const [all, found] = [[...op.item("inputs").shape.keys()], op.numbers("dimensions")];
  if (found.join() === all.join()) return undefined;
  const complaint = `is ${showNumbers(found)}, but must name all in order`;
  return attributeFault(op, "dimensions", complaint, `write ${showNumbers(all)}`);
};

const memberExists: Check = (op) => {
  const { type } = op.item("operand");
  const index = op.number("index");
  if (type.kind !== "tuple" || index < type.members.length) return undefined;
  const complaint = `is ${index}, but the tuple has ${counted(type.members.length, "member")}`;
  return attributeFault(op, "index", complaint, "count the members from 0");
};

const broadcastNumbers = (): Constraints => ({
  C2: hasLength("broadcast_dimensions", rankOf("operand")),
  C4: distinct("broadcast_dimensions"),
  C3: inRange("broadcast_dimensions", rankOf("results")),
});

const window = (slot: string): Constraints => ({
  C4: hasLength("window_dimensions", rankOf(slot)),
  C5: atLeast("window_dimensions", 1),
  C6: emptyOrLength("window_strides", rankOf(slot)),
  C7: atLeast("window_strides", 1),
});

export const dimensions = defineHloRule({
  id: "op/stablehlo-dimensions",
  summary: "The dimension numbers, windows and slices of a StableHLO op must fit the tensors that they describe.",
  why: "The verifier rejects a dimension that does not exist or is named twice, a list of the wrong length, and a stride below 1.",
  examples: examplePair(
    (permutation) =>
      inFunction(
        "%x: tensor<2x2xf32>",
        `%0 = "stablehlo.transpose"(%x) {permutation = array<i64: ${permutation}>} : (tensor<2x2xf32>) -> tensor<2x2xf32>`,
      ),
    "1, 2",
    "1, 0",
  ),
  local: true,
  notForMhlo: true,
  constraints: () => ({
    all_gather: {
      C1: when(gathersEachStatically, inEach("all_gather_dim", "operands")),
      unnumbered: when(gathersEachStatically, noLess(sizeOf("operands", "all_gather_dim"), 1)),
    },
    all_to_all: {
      C1: inEach("split_dimension", "operands"),
      C3: inEach("concat_dimension", "operands"),
      C2: multipleOf(sizeOf("operands", "split_dimension"), numberIn("split_count")),
    },
    "batch_norm_grad|batch_norm_inference|batch_norm_training": { C1: inRange("feature_index", rankOf("operand")) },
    broadcast: { unnumbered: atLeast("broadcast_sizes", 0) },
    broadcast_in_dim: broadcastNumbers(),
    concatenate: { C3: noLess(countOf("inputs"), 1), C4: inRange("dimension", rankOf("inputs")) },
    convolution: { ...convolutionNumbers(), ...convolutionWindow() },
    dot_general: dotNumbers(),
    dynamic_broadcast_in_dim: {
      ...broadcastNumbers(),
      C8: distinct("known_expanding_dimensions", "known_nonexpanding_dimensions"),
      C9: inRange("known_expanding_dimensions", rankOf("operand")),
      C10: inRange("known_nonexpanding_dimensions", rankOf("operand")),
    },
    dynamic_conv: { ...convolutionNumbers(), C4: dynamicPadding },
    dynamic_gather: { ...citing("gather", gatherNumbers()), C11: equal(sizeOf("slice_sizes", 0), rankOf("operand")) },
    "dynamic_iota|iota": { C1: inRange("iota_dimension", rankOf("results")) },
    dynamic_pad: { C2: equal(sizeOf("edge_padding_low", 0), rankOf("operand")) },
    dynamic_reshape: { C4: equal(sizeOf("output_shape", 0), rankOf("results")) },
    dynamic_slice: {
      C2: [equal(countOf("start_indices"), rankOf("operand")), hasLength("slice_sizes", rankOf("operand"))],
      C4: fits("slice_sizes", "operand"),
    },
    dynamic_update_slice: { C4: equal(countOf("start_indices"), rankOf("operand")) },
    fft: {
      C3: [noLess(lengthOf("fft_length"), 1), noMore(lengthOf("fft_length"), 3)],
      C1: noMore(lengthOf("fft_length"), rankOf("operand")),
    },
    gather: { ...gatherNumbers(), ...gatherSlices() },
    get_dimension_size: { C1: inRange("dimension", rankOf("operand")) },
    get_tuple_element: { C1: memberExists },
    map: { C3: mapsAllInOrder },
    pad: { C2: hasLength("edge_padding_low", rankOf("operand")), C3: atLeast("interior_padding", 0) },
    real_dynamic_slice: { unnumbered: equal(sizeOf("start_indices", 0), rankOf("operand")) },
    reduce: { C4: inRange("dimensions", rankOf("inputs")), C5: distinct("dimensions") },
    reduce_scatter: { C2: inRange("scatter_dimension", rankOf("operand")) },
    reduce_window: {
      C1: noLess(countOf("inputs"), 1),
      ...window("inputs"),
      C8: emptyOrLength("base_dilations", rankOf("inputs")),
      C9: atLeast("base_dilations", 1),
      C10: emptyOrLength("window_dilations", rankOf("inputs")),
      C11: atLeast("window_dilations", 1),
      C12: padding(rankOf("inputs")),
    },
    reverse: { C2: distinct("dimensions"), C3: inRange("dimensions", rankOf("operand")) },
    scatter: scatterNumbers(),
    select_and_scatter: { ...window("operand"), C8: padding(rankOf("operand")) },
    set_dimension_size: { unnumbered: inRange("dimension", rankOf("operand")) },
    slice: {
      C2: hasLength("start_indices", rankOf("operand")),
      C3: [atLeast("start_indices", 0), fits("limit_indices", "operand"), startsBeforeLimits],
      C4: atLeast("strides", 1),
    },
    sort: { C4: inRange("dimension", rankOf("inputs"), (rank) => -rank) },
    transpose: {
      C2: [
        hasLength("permutation", rankOf("operand")),
        inRange("permutation", rankOf("operand")),
        distinct("permutation"),
      ],
    },
    "chlo.ragged_dot": citing("dot_general", dotNumbers()),
    "chlo.scan": { unnumbered: inEach("dimension", "inputs") },
    "chlo.top_k": { unnumbered: [noLess(rankOf("operand"), 1), noMore(numberIn("k"), sizeOf("operand", -1))] },
  }),
});
