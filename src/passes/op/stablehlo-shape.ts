import { DYNAMIC } from "../../ast/types.ts";
import { forOps, when } from "../checks/combine.ts";
import { constraints } from "../checks/hlo/constraints.ts";
import { gatheredShape, withWindow } from "../checks/hlo/indexing.ts";
import { enumIs, numbersOf } from "../checks/hlo/inputs.ts";
import { equal, multipleOf, noLess, rankOf, sizeOf } from "../checks/hlo/quantities.ts";
import {
  gathersStatically,
  paddedSizes,
  rankIs,
  reshapesInto,
  resultShape,
  resultShapesFrom,
  scattersStatically,
  shaped,
  sizesAlong,
  without,
} from "../checks/hlo/shapes.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";
import {
  batchNorm,
  broadcastsEachDimension,
  paddingLeavesSomething,
  realFft,
  sameShape,
  scalarOrLike,
  shapedLike,
  squareMatrices,
  updateFits,
} from "./stablehlo-shape/checks.ts";
import {
  concatenatedShape,
  convolutionShape,
  dotShape,
  exchangedShape,
  freeAlong,
  joined,
  operandShape,
  rightHandSides,
  slicedShape,
  windowsOver,
} from "./stablehlo-shape/inference.ts";

const transposeTo = (shape: string) =>
  exampleOf("stablehlo.transpose", ["tensor<2x3xf32>"], `tensor<${shape}xf32>`, "permutation = array<i64: 1, 0>");

export const stablehloShape = defineRule({
  id: "op/stablehlo-shape",
  severity: "error",
  stage: "verifier",
  summary: "The shapes of a StableHLO op's operands and results must follow from each other.",
  why: "StableHLO does not broadcast. Its verifier computes each result's shape and rejects any other. A dynamic size matches any size.",
  references: ["stablehlo:stablehlo/dialect/TypeInference.cpp", "stablehlo:stablehlo/dialect/ChloOps.cpp"],
  examples: examplePair(transposeTo, "2x3", "3x2"),
  checks: {
    "stablehlo.all_gather": constraints({
      C6: when(
        gathersStatically,
        resultShapesFrom("operands", (operand) => freeAlong(operand, "all_gather_dim")),
        multipleOf(sizeOf("results", "all_gather_dim"), sizeOf("operands", "all_gather_dim")),
      ),
    }),
    "stablehlo.all_reduce": constraints({ C6: shapedLike("operands") }),
    "stablehlo.all_to_all": constraints({ C9: resultShapesFrom("operands", exchangedShape) }),
    "stablehlo.batch_norm_grad": [sameShape("operand", "grad_output"), ...batchNorm("mean", "variance")],
    "stablehlo.batch_norm_inference": batchNorm("offset", "mean", "variance"),
    "stablehlo.batch_norm_training": batchNorm("offset"),
    "stablehlo.broadcast": resultShape((op) => joined(numbersOf(op, "broadcast_sizes"), operandShape(op))),
    ...forOps(
      ["stablehlo.broadcast_in_dim", "stablehlo.dynamic_broadcast_in_dim"],
      constraints({ C5: broadcastsEachDimension }),
    ),
    "stablehlo.case": constraints({ I1: rankIs("index", 0) }),
    "stablehlo.cholesky": constraints({ C3: squareMatrices, C1: shapedLike("a") }),
    "stablehlo.clamp": constraints({
      C1: scalarOrLike("min", "operand"),
      C2: scalarOrLike("max", "operand"),
      C4: shapedLike("operand"),
    }),
    "stablehlo.collective_permute": constraints({ C5: shapedLike("operand") }),
    "stablehlo.collective_reduce": constraints({ C3: shapedLike("data") }),
    "stablehlo.concatenate": constraints({
      C2: shaped("inputs", (op) => freeAlong(op.operand(0), "dimension")),
      C6: resultShape(concatenatedShape),
    }),
    "stablehlo.convolution": constraints({ C25: resultShape(convolutionShape) }),
    "stablehlo.dot": [
      rankIs("lhs", [1, 2]),
      rankIs("rhs", [1, 2]),
      equal(sizeOf("lhs", -1), sizeOf("rhs", 0)),
      resultShape((op) => joined(op.operand("lhs").shape?.slice(0, -1), op.operand("rhs").shape?.slice(1))),
    ],
    "stablehlo.dot_general": constraints({ C12: resultShape(dotShape) }),
    "stablehlo.dynamic_gather": constraints({ C13: resultShape((op) => gatheredShape(op, [])) }),
    ...forOps(
      ["stablehlo.dynamic_reshape", "stablehlo.reshape"],
      constraints({ C2: (op) => reshapesInto(op, op.result().count, "its result") }),
    ),
    "stablehlo.dynamic_slice": constraints({ C5: resultShape((op) => numbersOf(op, "slice_sizes")) }),
    "stablehlo.dynamic_update_slice": constraints({
      C3: equal(rankOf("update"), rankOf("operand")),
      C6: updateFits,
      C1: shapedLike("operand"),
    }),
    "stablehlo.fft": constraints({
      C4: [realFft("RFFT", "real", "complex"), realFft("IRFFT", "complex", "real")],
      C5: when(enumIs("fft_type", "FFT", "IFFT"), shapedLike("operand")),
    }),
    "stablehlo.gather": constraints({ C22: resultShape((op) => gatheredShape(op, numbersOf(op, "slice_sizes"))) }),
    ...forOps(["stablehlo.get_dimension_size", "stablehlo.partition_id", "stablehlo.replica_id"], rankIs("results", 0)),
    "stablehlo.if": constraints({ I1: rankIs("pred", 0) }),
    "stablehlo.pad": constraints({
      C4: [paddingLeavesSomething, resultShape((op) => paddedSizes(op)?.map((size) => size ?? DYNAMIC))],
    }),
    "stablehlo.reduce": constraints({
      C1: sameShape("inputs"),
      C7: resultShape((op) => without(op.operand("inputs").shape, numbersOf(op, "dimensions"))),
    }),
    "stablehlo.reduce_scatter": constraints({
      C8: [
        equal(rankOf("results"), rankOf("operand")),
        when(
          scattersStatically,
          noLess(sizeOf("results", "scatter_dimension"), 1),
          noLess(sizeOf("operand", "scatter_dimension"), 1),
          multipleOf(sizeOf("operand", "scatter_dimension"), sizeOf("results", "scatter_dimension")),
          resultShape((op) => freeAlong(op.operand("operand"), "scatter_dimension")),
        ),
      ],
    }),
    "stablehlo.reduce_window": constraints({ C2: sameShape("inputs"), C15: resultShapesFrom("inputs", windowsOver) }),
    "stablehlo.reverse": constraints({ C1: shapedLike("operand") }),
    "stablehlo.rng": constraints({ C3: equal(rankOf("results"), sizeOf("shape", 0)) }),
    "stablehlo.rng_bit_generator": constraints({ C1: shapedLike("initial_state") }),
    "stablehlo.scatter": constraints({
      C1: sameShape("inputs"),
      C3: sameShape("updates"),
      C4: shaped("updates", (op) => withWindow(op, "scatter_indices", "update_window_dims")),
      C24: shapedLike("inputs"),
    }),
    "stablehlo.select": constraints({
      C1: scalarOrLike("pred", "on_true"),
      C2: [sameShape("on_true", "on_false", "results"), shapedLike("on_false")],
    }),
    "stablehlo.select_and_scatter": constraints({
      C2: shaped("source", (op) => windowsOver(op.operand("operand"))),
      C11: shapedLike("operand"),
    }),
    "stablehlo.set_dimension_size": [
      rankIs("size", 0),
      resultShape((op) => freeAlong(op.operand("operand"), "dimension")),
    ],
    "stablehlo.slice": constraints({ C5: resultShape(slicedShape) }),
    "stablehlo.transpose": constraints({ C3: resultShape((op) => sizesAlong(op.operand("operand"), "permutation")) }),
    "stablehlo.triangular_solve": constraints({
      C2: squareMatrices,
      C3: shaped("b", rightHandSides),
      C4: shapedLike("b"),
    }),
    "chlo.top_k": resultShape((op) => joined(operandShape(op)?.slice(0, -1), op.attribute("k").numbers)),
  },
});
