import { exampleOf, examplePair, inFunction } from "../../example.ts";
import { defineRule, type Rule } from "../../rule.ts";
import { oncePerOp } from "../once-per-op.ts";
import { OpView } from "../op-view.ts";
import { bitcast, gather, reshape, scatterNd, slice, stridedSlice, transpose } from "./data-movement.ts";
import type { FaultKind, Verifier } from "./faults.ts";
import { concatenation, pack, split, splitV, unpack } from "./join-and-split.ts";
import { batchMatmul, conv2d, fullyConnected, lstm, prelu, sequenceLstm, transposeConv } from "./layers.ts";
import { controlNode, customTf, whileLoop } from "./regions.ts";

const VERIFIERS: Readonly<Record<string, Verifier>> = {
  "tfl.batch_matmul": batchMatmul,
  "tfl.bitcast": bitcast,
  "tfl.concatenation": concatenation,
  "tfl.control_node": controlNode,
  "tfl.conv_2d": conv2d,
  "tfl.custom_tf": customTf,
  "tfl.fully_connected": fullyConnected,
  "tfl.gather": gather,
  "tfl.lstm": lstm,
  "tfl.pack": pack,
  "tfl.prelu": prelu,
  "tfl.reshape": reshape,
  "tfl.scatter_nd": scatterNd,
  "tfl.slice": slice,
  "tfl.split": split,
  "tfl.split_v": splitV,
  "tfl.strided_slice": stridedSlice,
  "tfl.transpose": transpose,
  "tfl.transpose_conv": transposeConv,
  "tfl.unidirectional_sequence_lstm": sequenceLstm,
  "tfl.unpack": unpack,
  "tfl.while": whileLoop,
};

const faultOf = oncePerOp(({ op }, dialects) => {
  const view = OpView.of(op, dialects);
  return view && VERIFIERS[op.name]?.(view);
});

const verifierRule = (kind: FaultKind, about: Pick<Rule, "summary" | "why" | "examples">): Rule =>
  defineRule({
    id: `op/tfl-${kind}`,
    severity: "error",
    verifier: true,
    ...about,
    ops: Object.keys(VERIFIERS),
    check(op, { dialects, report }) {
      const fault = faultOf({ op }, dialects);
      if (fault?.kind === kind) report(fault.finding);
    },
  } satisfies Rule);

const packing = (attributes: string) =>
  exampleOf("tfl.pack", ["tensor<3xf32>", "tensor<3xf32>"], "tensor<2x3xf32>", attributes);

const joining = (second: string, result: string) =>
  exampleOf(
    "tfl.concatenation",
    ["tensor<2x3xf32>", second],
    result,
    'axis = 0 : i32, fused_activation_function = "NONE"',
  );

const reshaping = (sizes: string, result: string) =>
  exampleOf("tfl.reshape", ["tensor<6xf32>", `dense<${sizes}> : tensor<2xi32>`], result);

const controlled = (result: string) =>
  inFunction(
    "%x: tensor<2xf32>",
    '%0:2 = "tfl.control_node"() ({',
    '  %1 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>',
    '  "tfl.yield"(%1) : (tensor<2xf32>) -> ()',
    `}) : () -> (${result}, !tfl.control)`,
  );

export const verifierRules: readonly Rule[] = [
  verifierRule("count", {
    summary:
      "A TFLite op has as many operands or results as its attributes say, and a loop as many results as operands.",
    why: "pack, unpack, split and split_v store the count for the kernel, and TFLite's verifier holds it against the op.",
    examples: examplePair((count) => packing(`axis = 0 : i32, values_count = ${count} : i32`), "3", "2"),
  }),
  verifierRule("axis", {
    summary: "The axis of a TFLite op exists in its tensor.",
    why: "An axis may count from the back, so rank N has the axes -N to N - 1. TFLite's verifier rejects any other in concatenation, pack, unpack, the splits and transpose.",
    examples: examplePair((axis) => packing(`axis = ${axis} : i32, values_count = 2 : i32`), "2", "-2"),
  }),
  verifierRule("operand-shape", {
    summary: "The operands of a TFLite op have ranks and shapes that fit each other.",
    why: "TFLite's verifier compares the known dimensions of the operands of its layers, and of the ops that join, split, slice and scatter. Dynamic ones pass.",
    examples: examplePair((second) => joining(second, "tensor<4x3xf32>"), "tensor<2x5xf32>", "tensor<2x3xf32>"),
  }),
  verifierRule("operand-value", {
    summary: "The constant sizes, offsets, strides and permutations of a TFLite op are possible for its input.",
    why: "Where such an operand is a constant, TFLite's verifier reads it, and rejects one that leaves the tensor or cannot be resolved.",
    examples: examplePair((sizes) => reshaping(sizes, "tensor<?x?xf32>"), "[4, -1]", "[3, -1]"),
  }),
  verifierRule("result-shape", {
    summary: "The result of a TFLite op has the shape that its operands give.",
    why: "TFLite's verifier works the shape out for its layers, and for the ops that join, split, reshape and transpose. It rejects a declared shape that contradicts it.",
    examples: examplePair((result) => joining("tensor<2x3xf32>", result), "tensor<5x3xf32>", "tensor<4x3xf32>"),
  }),
  verifierRule("element-type", {
    summary:
      "tfl.reshape keeps the element type, and tfl.bitcast changes it to one whose width divides or is a multiple.",
    why: "Neither op converts a value, so TFLite's verifier rejects a result whose bits cannot be the input's.",
    examples: examplePair((element) => reshaping("[2, 3]", `tensor<2x3x${element}>`), "i32", "f32"),
  }),
  verifierRule("region", {
    summary: "The two regions of tfl.while take the same shapes, and tfl.control_node returns what its body yields.",
    why: "TFLite's verifier rejects regions that do not fit each other or the op around them.",
    examples: examplePair(controlled, "tensor<2xi32>", "tensor<2xf32>"),
  }),
];
