import { showNumbers } from "../../ast/sizes.ts";
import { axisExists, fromEitherEnd, fromStart } from "../checks/axis.ts";
import { firstFinding, forOps, when } from "../checks/combine.ts";
import { type Constraints, constraints } from "../checks/hlo/constraints.ts";
import { convolutionWindow } from "../checks/hlo/convolution.ts";
import {
  atLeast,
  axesOf,
  distinct,
  emptyOrLength,
  fitsOperand,
  lengthIs,
  padsEachDimension,
} from "../checks/hlo/dimensions.ts";
import { numberOf, numbersOf } from "../checks/hlo/inputs.ts";
import {
  countOf,
  equal,
  lengthOf,
  multipleOf,
  noLess,
  noMore,
  numberIn,
  rankOf,
  sizeOf,
} from "../checks/hlo/quantities.ts";
import { gathersStatically, rankIs } from "../checks/hlo/shapes.ts";
import { orMore } from "../checks/rank.ts";
import { unmet } from "../checks/requirement.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";
import { gatherNumbers, gatherSlices, scatterNumbers } from "./stablehlo-dimensions/indexing.ts";
import { convolutionNumbers, dotNumbers, dynamicPadding } from "./stablehlo-dimensions/products.ts";

const axesOfEach =
  (name: string, slot: string): Check =>
  (op) =>
    firstFinding(op.values(slot), ({ rank }) => axisExists(op.attribute(name), rank, fromStart));

const startsBeforeLimits: Check = (op) => {
  const [starts, limits] = [op.attribute("start_indices"), numbersOf(op, "limit_indices")];
  return firstFinding(starts.numbers, (start, axis) => {
    const limit = limits?.[axis];
    if (limit === undefined || start <= limit) return undefined;
    return unmet(starts, `must not pass the limit ${limit}`, "swap the two", `holds ${start} for dimension ${axis}`);
  });
};

const mapsAllInOrder: Check = (op) => {
  const [all, found] = [op.operand("inputs").shape?.map((_, axis) => axis), numbersOf(op, "dimensions")];
  if (!all || !found || found.join() === all.join()) return undefined;
  const help = `write ${showNumbers(all)}`;
  return unmet(op.attribute("dimensions"), "must name all dimensions in order", help, `is ${showNumbers(found)}`);
};

const memberExists: Check = (op) => {
  const [{ type }, index] = [op.operand("operand"), numberOf(op, "index")];
  if (type.kind !== "tuple" || index === undefined || index < type.members.length) return undefined;
  const requirement = `must name a member of a tuple of ${type.members.length}`;
  return unmet(op.attribute("index"), requirement, "count the members from 0", `is ${index}`);
};

const broadcastNumbers: Constraints = {
  C2: lengthIs("broadcast_dimensions", rankOf("operand")),
  C4: distinct("broadcast_dimensions"),
  C3: axesOf("broadcast_dimensions", "results"),
};

const windowOver = (slot: string): Constraints => ({
  C4: lengthIs("window_dimensions", rankOf(slot)),
  C5: atLeast("window_dimensions", 1),
  C6: emptyOrLength("window_strides", rankOf(slot)),
  C7: atLeast("window_strides", 1),
});

const transposeBy = (permutation: string) =>
  exampleOf("stablehlo.transpose", ["tensor<2x2xf32>"], "tensor<2x2xf32>", `permutation = array<i64: ${permutation}>`);

export const stablehloDimensions = defineRule({
  id: "op/stablehlo-dimensions",
  severity: "error",
  stage: "verifier",
  summary: "The dimension numbers, windows and slices of a StableHLO op must fit the tensors that they describe.",
  why: "The verifier rejects a dimension that does not exist or is named twice, a list of the wrong length, and a stride below 1.",
  references: ["stablehlo:stablehlo/dialect/TypeInference.cpp", "stablehlo:stablehlo/dialect/ChloOps.cpp"],
  examples: examplePair(transposeBy, "1, 2", "1, 0"),
  checks: {
    "stablehlo.all_gather": constraints({
      C1: when(gathersStatically, axesOfEach("all_gather_dim", "operands")),
      unnumbered: when(gathersStatically, noLess(sizeOf("operands", "all_gather_dim"), 1)),
    }),
    "stablehlo.all_to_all": constraints({
      C1: axesOfEach("split_dimension", "operands"),
      C3: axesOfEach("concat_dimension", "operands"),
      C2: multipleOf(sizeOf("operands", "split_dimension"), numberIn("split_count")),
    }),
    ...forOps(
      ["stablehlo.batch_norm_grad", "stablehlo.batch_norm_inference", "stablehlo.batch_norm_training"],
      constraints({ C1: axesOf("feature_index", "operand") }),
    ),
    "stablehlo.broadcast": atLeast("broadcast_sizes", 0),
    "stablehlo.broadcast_in_dim": constraints(broadcastNumbers),
    "stablehlo.concatenate": constraints({ C3: noLess(countOf("inputs"), 1), C4: axesOf("dimension", "inputs") }),
    "stablehlo.convolution": constraints({ ...convolutionNumbers, ...convolutionWindow }),
    "stablehlo.dot_general": constraints(dotNumbers),
    "stablehlo.dynamic_broadcast_in_dim": constraints({
      ...broadcastNumbers,
      C8: distinct("known_expanding_dimensions", "known_nonexpanding_dimensions"),
      C9: axesOf("known_expanding_dimensions", "operand"),
      C10: axesOf("known_nonexpanding_dimensions", "operand"),
    }),
    "stablehlo.dynamic_conv": constraints({ ...convolutionNumbers, C4: dynamicPadding }),
    "stablehlo.dynamic_gather": [
      ...constraints(gatherNumbers, "gather"),
      ...constraints({ C11: equal(sizeOf("slice_sizes", 0), rankOf("operand")) }),
    ],
    ...forOps(["stablehlo.dynamic_iota", "stablehlo.iota"], constraints({ C1: axesOf("iota_dimension", "results") })),
    "stablehlo.dynamic_pad": constraints({ C2: equal(sizeOf("edge_padding_low", 0), rankOf("operand")) }),
    "stablehlo.dynamic_reshape": constraints({ C4: equal(sizeOf("output_shape", 0), rankOf("results")) }),
    "stablehlo.dynamic_slice": constraints({
      C2: [equal(countOf("start_indices"), rankOf("operand")), lengthIs("slice_sizes", rankOf("operand"))],
      C4: fitsOperand("slice_sizes"),
    }),
    "stablehlo.dynamic_update_slice": constraints({ C4: equal(countOf("start_indices"), rankOf("operand")) }),
    "stablehlo.fft": constraints({
      C3: [noLess(lengthOf("fft_length"), 1), noMore(lengthOf("fft_length"), 3)],
      C1: noMore(lengthOf("fft_length"), rankOf("operand")),
    }),
    "stablehlo.gather": constraints({ ...gatherNumbers, ...gatherSlices }),
    "stablehlo.get_dimension_size": constraints({ C1: axesOf("dimension", "operand") }),
    "stablehlo.get_tuple_element": constraints({ C1: memberExists }),
    "stablehlo.map": constraints({ C3: mapsAllInOrder }),
    "stablehlo.pad": constraints({
      C2: lengthIs("edge_padding_low", rankOf("operand")),
      C3: atLeast("interior_padding", 0),
    }),
    "stablehlo.real_dynamic_slice": equal(sizeOf("start_indices", 0), rankOf("operand")),
    "stablehlo.reduce": constraints({ C4: axesOf("dimensions", "inputs"), C5: distinct("dimensions") }),
    "stablehlo.reduce_scatter": constraints({ C2: axesOf("scatter_dimension", "operand") }),
    "stablehlo.reduce_window": constraints({
      C1: noLess(countOf("inputs"), 1),
      ...windowOver("inputs"),
      C8: emptyOrLength("base_dilations", rankOf("inputs")),
      C9: atLeast("base_dilations", 1),
      C10: emptyOrLength("window_dilations", rankOf("inputs")),
      C11: atLeast("window_dilations", 1),
      C12: padsEachDimension(rankOf("inputs")),
    }),
    ...forOps(
      ["stablehlo.reverse", "mhlo.reverse"],
      constraints({ C2: distinct("dimensions"), C3: axesOf("dimensions", "operand") }),
    ),
    "stablehlo.scatter": constraints(scatterNumbers),
    "stablehlo.select_and_scatter": constraints({ ...windowOver("operand"), C8: padsEachDimension(rankOf("operand")) }),
    "stablehlo.set_dimension_size": axesOf("dimension", "operand"),
    "stablehlo.slice": constraints({
      C2: lengthIs("start_indices", rankOf("operand")),
      C3: [atLeast("start_indices", 0), fitsOperand("limit_indices"), startsBeforeLimits],
      C4: atLeast("strides", 1),
    }),
    "stablehlo.sort": constraints({ C4: axesOf("dimension", "inputs", fromEitherEnd) }),
    "stablehlo.transpose": constraints({
      C2: [lengthIs("permutation", rankOf("operand")), axesOf("permutation", "operand"), distinct("permutation")],
    }),
    "chlo.ragged_dot": constraints(dotNumbers, "dot_general"),
    "chlo.scan": axesOfEach("dimension", "inputs"),
    "chlo.top_k": [rankIs("operand", orMore(1)), noMore(numberIn("k"), sizeOf("operand", -1))],
  },
});
