import { sum } from "../../../../ast/numbers.ts";
import { DYNAMIC, type Shape } from "../../../../ast/types.ts";
import { examplePair, inFunction } from "../../../example.ts";
import { firstFault } from "../../../first-fault.ts";
import { resized } from "../../sizes.ts";
import { attributeFault, equal, multipleOf, noLess, noMore, rankOf, sizeOf } from "../checks/dimensions.ts";
import { batchShape, gatheredShape } from "../checks/indexing.ts";
import { convolutionShape, dotShape } from "../checks/products.ts";
import {
  gathersEachStatically,
  paddedSize,
  resultShape,
  sameElementCount,
  sameShape,
  scalar,
  scalarOrLike,
  scattersStatically,
  shaped,
  shapedLike,
  shapeFault,
  windowCounts,
  without,
} from "../checks/shapes.ts";
import { type HloOp, known } from "../hlo-op.ts";
import { type Check, type Constraints, defineHloRule, when } from "../hlo-rule.ts";

const operandShape = (op: HloOp): Shape => op.item("operand").shape;

/** The shape with any size along the dimension that an attribute names. */
const freeAlong = (op: HloOp, shape: Shape, name: string): Shape =>
  shape.map((size, axis) => (axis === op.number(name) ? DYNAMIC : size));

function exchangedShape(op: HloOp, at: number): Shape {
  const count = op.number("split_count");
  return op.item("operands", at).shape.map((size, axis) => {
    const split = axis === op.number("split_dimension") ? resized(size, (whole) => whole / count) : size;
    return axis === op.number("concat_dimension") ? resized(split, (part) => part * count) : split;
  });
}

function concatenatedShape(op: HloOp): Shape {
  const inputs = op.items("inputs");
  return op.item("inputs").shape.map((_, axis) => {
    const sizes = inputs.map((input) => input.size(axis));
    if (axis !== op.number("dimension")) return sizes.find((size) => size !== DYNAMIC) ?? DYNAMIC;
    return sizes.includes(DYNAMIC) ? DYNAMIC : sum(sizes);
  });
}

const sizeAfterPadding = (op: HloOp, size: number, axis: number): number =>
  paddedSize(size, (name) => known(op.numbers(name)[axis]));

const paddingLeavesSomething: Check = (op) =>
  firstFault(operandShape(op), (size, axis) =>
    size !== DYNAMIC && sizeAfterPadding(op, size, axis) < 0
      ? attributeFault(
          op,
          "edge_padding_low",
          `would, with edge_padding_high, remove more than all of dimension ${axis}`,
          "make the negative padding smaller than the dimension",
        )
      : undefined,
  );

const slicedShape = (op: HloOp): Shape =>
  op
    .numbers("start_indices")
    .map((start, axis) =>
      Math.ceil((known(op.numbers("limit_indices")[axis]) - start) / known(op.numbers("strides")[axis])),
    );

const broadcastsEachDimension: Check = (op) =>
  firstFault(op.numbers("broadcast_dimensions"), (to, from) =>
    op.item("operand").size(from) === 1 ? undefined : equal(sizeOf("operand", from), sizeOf("results", to))(op),
  );

/** The shape on the real or the complex side of a real FFT, which keeps only half of the last dimension. */
function fftShape(op: HloOp, side: "real" | "complex"): Shape {
  const lengths = op.numbers("fft_length");
  const last = known(lengths.at(-1));
  const halved = last === 0 ? DYNAMIC : Math.floor(last / 2) + 1;
  return [...operandShape(op).slice(0, -lengths.length), ...lengths.slice(0, -1), side === "real" ? last : halved];
}

const fftFrom = (direction: string, operand: "real" | "complex", result: "real" | "complex"): Check[] =>
  [shaped("operand", (op) => fftShape(op, operand)), resultShape((op) => fftResultShape(op, result))].map((check) =>
    when((op) => op.word("fft_type") === direction, check),
  );

const fftResultShape = (op: HloOp, side: "real" | "complex"): Shape => [
  ...operandShape(op).slice(0, -1),
  ...fftShape(op, side).slice(-1),
];

const featureShape = (op: HloOp): Shape => [op.item("operand").size(op.number("feature_index"))];

const batchNorm = (whole: string[], perFeature: string[]): Constraints => ({
  unnumbered: [
    sameShape(...whole),
    sameShape(...perFeature),
    shaped("scale", featureShape),
    resultShape((op, at) => (at === 0 ? operandShape(op) : featureShape(op))),
  ],
});

const squareMatrices = (slot: string): Check[] => [noLess(rankOf(slot), 2), equal(sizeOf(slot, -2), sizeOf(slot, -1))];

function rightHandSides(op: HloOp): Shape {
  const { shape } = op.item("a");
  const order = known(shape.at(-1));
  return [...shape.slice(0, -2), ...(op.number("left_side") ? [order, DYNAMIC] : [DYNAMIC, order])];
}

const updateFits: Check = (op) =>
  firstFault(operandShape(op), (_, axis) => noMore(sizeOf("update", axis), sizeOf("operand", axis))(op));

function updatesShape(op: HloOp): Shape {
  const shape = [...batchShape(op, "scatter_indices")];
  for (const axis of op.numbers("update_window_dims")) shape.splice(axis, 0, DYNAMIC);
  return shape;
}

const windowsOf = (slot: string) => (op: HloOp, at: number) =>
  windowCounts(op, op.item(slot, at).shape, op.numbers("window_dimensions"), {
    baseDilations: "base_dilations",
    windowDilations: "window_dilations",
  });

export const shape = defineHloRule({
  id: "op/stablehlo-shape",
  summary: "The shapes of a StableHLO op's operands and results must follow from each other.",
  why: "StableHLO does not broadcast, and its verifier computes each result's shape and rejects any other. A dynamic size matches all.",
  examples: examplePair(
    (shape) =>
      inFunction(
        "%x: tensor<2x3xf32>",
        `%0 = "stablehlo.transpose"(%x) {permutation = array<i64: 1, 0>} : (tensor<2x3xf32>) -> tensor<${shape}xf32>`,
      ),
    "2x3",
    "3x2",
  ),
  local: true,
  notForMhlo: true,
  constraints: () => ({
    all_gather: {
      C6: [
        resultShape((op, at) => freeAlong(op, op.item("operands", at).shape, "all_gather_dim")),
        multipleOf(sizeOf("results", "all_gather_dim"), sizeOf("operands", "all_gather_dim")),
      ].map((check) => when(gathersEachStatically, check)),
    },
    all_reduce: { C6: shapedLike("operands") },
    all_to_all: { C9: resultShape(exchangedShape) },
    batch_norm_grad: batchNorm(["operand", "grad_output"], ["scale", "mean", "variance"]),
    batch_norm_inference: batchNorm(["operand"], ["scale", "offset", "mean", "variance"]),
    batch_norm_training: batchNorm(["operand"], ["scale", "offset"]),
    broadcast: { unnumbered: resultShape((op) => [...op.numbers("broadcast_sizes"), ...operandShape(op)]) },
    "broadcast_in_dim|dynamic_broadcast_in_dim": { C5: broadcastsEachDimension },
    case: { I1: scalar("index") },
    cholesky: { C3: squareMatrices("a"), C1: shapedLike("a") },
    clamp: { C1: scalarOrLike("min", "operand"), C2: scalarOrLike("max", "operand"), C4: shapedLike("operand") },
    collective_permute: { C5: shapedLike("operand") },
    collective_reduce: { C3: shapedLike("data") },
    concatenate: {
      C2: shaped("inputs", (op) => freeAlong(op, op.item("inputs").shape, "dimension")),
      C6: resultShape(concatenatedShape),
    },
    convolution: { C25: resultShape(convolutionShape) },
    dot: {
      unnumbered: [
        ...["lhs", "rhs"].flatMap((side) => [noLess(rankOf(side), 1), noMore(rankOf(side), 2)]),
        equal(sizeOf("lhs", -1), sizeOf("rhs", 0)),
        resultShape((op) => [...op.item("lhs").shape.slice(0, -1), ...op.item("rhs").shape.slice(1)]),
      ],
    },
    dot_general: { C12: resultShape(dotShape) },
    dynamic_gather: { C13: resultShape((op) => gatheredShape(op, [])) },
    "dynamic_reshape|reshape": { C2: sameElementCount },
    dynamic_slice: { C5: resultShape((op) => op.numbers("slice_sizes")) },
    dynamic_update_slice: { C3: equal(rankOf("update"), rankOf("operand")), C6: updateFits, C1: shapedLike("operand") },
    fft: {
      C4: [...fftFrom("RFFT", "real", "complex"), ...fftFrom("IRFFT", "complex", "real")],
      C5: when((op) => /^I?FFT$/.test(op.word("fft_type") ?? ""), shapedLike("operand")),
    },
    gather: { C22: resultShape((op) => gatheredShape(op, op.numbers("slice_sizes"))) },
    get_dimension_size: { unnumbered: scalar("results") },
    if: { I1: scalar("pred") },
    pad: {
      C4: [
        paddingLeavesSomething,
        resultShape((op) =>
          operandShape(op).map((size, axis) => resized(size, () => sizeAfterPadding(op, size, axis))),
        ),
      ],
    },
    "partition_id|replica_id": { unnumbered: scalar("results") },
    reduce: {
      C1: sameShape("inputs"),
      C7: resultShape((op) => without(op.item("inputs").shape, op.numbers("dimensions"))),
    },
    reduce_scatter: {
      C8: [
        equal(rankOf("results"), rankOf("operand")),
        ...[
          noLess(sizeOf("results", "scatter_dimension"), 1),
          noLess(sizeOf("operand", "scatter_dimension"), 1),
          multipleOf(sizeOf("operand", "scatter_dimension"), sizeOf("results", "scatter_dimension")),
          resultShape((op) => freeAlong(op, operandShape(op), "scatter_dimension")),
        ].map((check) => when(scattersStatically, check)),
      ],
    },
    reduce_window: { C2: sameShape("inputs"), C15: resultShape(windowsOf("inputs")) },
    reverse: { C1: shapedLike("operand") },
    rng: { C3: equal(rankOf("results"), sizeOf("shape", 0)) },
    rng_bit_generator: {
      C1: (op) => shapeFault(op, op.result, op.item("initial_state").shape, "the initial state has"),
    },
    scatter: {
      C1: sameShape("inputs"),
      C3: sameShape("updates"),
      C4: shaped("updates", updatesShape),
      C24: shapedLike("inputs"),
    },
    select: {
      C1: scalarOrLike("pred", "on_true"),
      C2: [sameShape("on_true", "on_false", "results"), shapedLike("on_false")],
    },
    select_and_scatter: { C2: shaped("source", windowsOf("operand")), C11: shapedLike("operand") },
    set_dimension_size: {
      unnumbered: [scalar("size"), resultShape((op) => freeAlong(op, operandShape(op), "dimension"))],
    },
    slice: { C5: resultShape(slicedShape) },
    transpose: { C3: resultShape((op) => op.numbers("permutation").map((axis) => op.item("operand").size(axis))) },
    triangular_solve: { C2: squareMatrices("a"), C3: shaped("b", rightHandSides), C4: shapedLike("b") },
    "chlo.top_k": { unnumbered: resultShape((op) => [...operandShape(op).slice(0, -1), op.number("k")]) },
  }),
});
