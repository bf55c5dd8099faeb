import { DYNAMIC, type Shape } from "../../ast/types.ts";
import type { Part } from "../../dialects/part.ts";
import { firstFinding, forOps, when } from "../checks/combine.ts";
import { unmet } from "../checks/requirement.ts";
import { hasShape } from "../checks/shape.ts";
import { batchProduct, keepsElementCount } from "../checks/tensor-ops.ts";
import { channelsFirst, isConstant, TF_VERIFIERS } from "../checks/tf/ops.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";
import * as inferred from "./tf-result-shape/inferred.ts";

const resultIs =
  (inference: inferred.Inference, index = 0): Check =>
  (op) =>
    hasShape(op.result(index), inference(op));

/** Each result follows from the operand at the same position in the list of that name. */
const eachFrom =
  (name: string, inference: (shape: Shape | undefined) => Shape | undefined): Check =>
  (op) =>
    firstFinding(op.values(name), (operand, at) => hasShape(op.result(at), inference(operand.shape)));

const withinBlocks: Check = (op) =>
  firstFinding([1, 2], (axis) => {
    const [size, block] = [op.operand("input").size(axis), op.attribute("block_size").integer];
    if (size === DYNAMIC || !block || op.result().size(axis) <= size * block) return undefined;
    const help = "each spatial size is the input's times `block_size`, less the crops";
    return unmet(op.result(), `must have a size of at most ${size * block} along axis ${axis}`, help);
  });

const convolution =
  (rank: number): Check =>
  (op) => {
    const [filter, sizes] = [op.operand("filter"), inferred.convolvedSizes(op, rank)];
    const negative = sizes.find(({ size = 0 }) => size < 0);
    if (negative) {
      const requirement = `must fit inside axis ${negative.axis} of \`input\`, with its dilation and the padding`;
      const help = 'use a smaller filter or a larger input, or "SAME" padding';
      return unmet(filter, requirement, help, `leaves a size of ${negative.size}`);
    }
    const [batch, channels, spatial] = [
      op.operand("input").size(0),
      filter.size(-1),
      sizes.map(({ size }) => size ?? DYNAMIC),
    ];
    return hasShape(op.result(), channelsFirst(op) ? [batch, channels, ...spatial] : [batch, ...spatial, channels]);
  };

/** Where the input's size is dynamic, the verifier compares a slice size of -1 directly with the result's size. */
const openEndStaysDynamic: Check = (op) =>
  firstFinding(op.operand("size").numbers, (length, axis) => {
    if (length !== -1 || op.operand("input").size(axis) !== DYNAMIC || op.result().size(axis) === DYNAMIC)
      return undefined;
    const requirement = `must be dynamic along axis ${axis}, which is sliced to its unknown end`;
    return unmet(op.result(), requirement, "write `?` there, or give the slice a size");
  });

const bitsOf = ({ element }: Part) =>
  element?.kind === "integer" || element?.kind === "float" ? element.width : undefined;

/** A wider element is made of, or split into, a last axis of narrower ones. */
const keepsBits: Check = (op) => {
  const [input, output] = [op.operand("input"), op.result("output")];
  const [shape, from, to] = [input.staticShape, bitsOf(input), bitsOf(output)];
  if (!shape || !output.staticShape || !from || !to) return undefined;
  if (from >= to) return hasShape(output, from === to ? shape : [...shape, from / to]);
  if (shape.at(-1) === to / from) return hasShape(output, shape.slice(0, -1));
  const requirement = `must end in an axis of size ${to / from} to make elements of ${to} bits`;
  return unmet(input, requirement, `reshape it first, or bitcast to a type of ${from} bits`);
};

const transpose = (result: string) => exampleOf("tf.Transpose", ["tensor<2x3xf32>", "tensor<2xi32>"], result);

export const tfResultShape = defineRule({
  id: "op/tf-result-shape",
  severity: "error",
  stage: "verifier",
  summary: "The shape of a tf op's result must be the one that its operands give.",
  why: "TensorFlow's verifier works out the result of reshapes, slices, convolutions and similar ops, and rejects a written shape that contradicts it.",
  references: TF_VERIFIERS,
  examples: examplePair(transpose, "tensor<6xf32>", "tensor<3x2xf32>"),
  checks: {
    "tf.BatchMatMul": resultIs(inferred.productOfAnyBatch),
    "tf.BatchMatMulV2": resultIs(batchProduct),
    "tf.BatchToSpace": [resultIs(inferred.batchToSpace), withinBlocks],
    "tf.Bitcast": keepsBits,
    "tf.BroadcastGradientArgs": [resultIs(inferred.gradientAxes(0)), resultIs(inferred.gradientAxes(1), 1)],
    "tf.ConcatOffset": eachFrom("shape", (shape) => shape),
    "tf.Conv2D": convolution(4),
    "tf.Conv3D": convolution(5),
    "tf.DynamicStitch": resultIs(inferred.stitched),
    ...forOps(["tf.Equal", "tf.NotEqual"], resultIs(inferred.compared)),
    "tf.Reshape": [(op) => keepsElementCount(op.operand("tensor"), op.result()), resultIs(inferred.reshapedTensor)],
    ...forOps(["tf.Shape", "tf.ShapeN"], eachFrom("input", inferred.shapeVector)),
    "tf.Slice": [resultIs(inferred.sliced), when(isConstant("begin"), openEndStaysDynamic)],
    "tf.Tile": resultIs(inferred.tiled),
    "tf.ToBool": resultIs(() => []),
    "tf.Transpose": resultIs(inferred.transposed),
    "tf.VariableShape": resultIs(inferred.variableShape),
    "tf.XlaBroadcastHelper": [
      resultIs(inferred.rankMatched("lhs", "rhs")),
      resultIs(inferred.rankMatched("rhs", "lhs"), 1),
    ],
    "tf.XlaSetDynamicDimensionSize": resultIs(inferred.withDynamicSize),
  },
});
