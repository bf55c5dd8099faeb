import { hasRank } from "../checks/rank.ts";
import { broadcasts } from "../checks/shape.ts";
import { keepsElementCount } from "../checks/tensor-ops.ts";
import { concatenationExample } from "../checks/tfl/examples.ts";
import { TFL_VERIFIERS } from "../checks/tfl/ops.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";
import * as moving from "./tfl-operand-shape/data-movement.ts";
import * as layers from "./tfl-operand-shape/layers.ts";

export const tflOperandShape = defineRule({
  id: "op/tfl-operand-shape",
  severity: "error",
  stage: "verifier",
  summary: "The operands of a TFLite op must have ranks and shapes that fit each other.",
  why: "TFLite's verifier compares the known dimensions of the operands of its layers, and of the ops that join, split, slice and scatter. A dynamic size always passes.",
  references: TFL_VERIFIERS,
  examples: examplePair(
    (second) => concatenationExample(second, "tensor<4x3xf32>"),
    "tensor<2x5xf32>",
    "tensor<2x3xf32>",
  ),
  checks: {
    "tfl.batch_matmul": (op) => broadcasts(op.operand("x"), op.operand("y"), 2),
    "tfl.bitcast": moving.bitcast,
    "tfl.concatenation": moving.concatenation,
    "tfl.conv_2d": layers.conv2d,
    "tfl.fully_connected": layers.fullyConnected,
    "tfl.gather": moving.gather,
    "tfl.lstm": layers.lstm,
    "tfl.pack": moving.pack,
    "tfl.prelu": layers.prelu,
    "tfl.reshape": (op) => {
      const shape = op.operand("shape");
      // Where a constant or the number of elements contradicts the result, the result is what is wrong.
      const blamesResult = shape.numbers ?? keepsElementCount(op.operand("input"), op.result());
      return hasRank(shape, 1) ?? (blamesResult ? undefined : moving.entryPerAxis(shape, op.result()));
    },
    "tfl.scatter_nd": moving.scatterNd,
    "tfl.slice": moving.slice,
    "tfl.split": moving.split,
    "tfl.strided_slice": moving.stridedSlice,
    "tfl.transpose": (op) =>
      op.operand("input").staticShape && moving.entryPerAxis(op.operand("perm"), op.operand("input")),
    "tfl.transpose_conv": (op) => moving.entryPerAxis(op.operand("output_shape"), op.result()),
    "tfl.unidirectional_sequence_lstm": (op) =>
      hasRank(op.operand("input"), 3) ?? hasRank(op.operand("input_activation_state"), 2),
    "tfl.unpack": moving.unpack,
  },
});
