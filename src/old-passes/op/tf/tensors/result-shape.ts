import { dataTypeOf } from "../../../../ast/type-queries.ts";
import { DYNAMIC, type Shape } from "../../../../ast/types.ts";
import { exampleOf } from "../../../example.ts";
import { firstFault } from "../../../first-fault.ts";
import { defineRule } from "../../../rule.ts";
import type { Tensor } from "../../op-view.ts";
import { batchProduct, reshapedCountFault, resultShapeFault } from "../../tensor-faults.ts";
import { type Check, checksByOp } from "./checks.ts";
import * as inferred from "./inferred-shapes.ts";

const is =
  (name: string, inference: inferred.Inference): Check =>
  (view) =>
    resultShapeFault(view.get(name), inference(view));

/** Each result follows from the operand in the same place of another list. */
const each =
  (name: string, source: string, inference: (operand: Tensor) => Shape | undefined): Check =>
  (view) => {
    const operands = view.all(source);
    return firstFault(
      view.all(name),
      (result, at) => operands[at] && resultShapeFault(result, inference(operands[at])),
    );
  };

const keepsElementCount: Check = (view) => reshapedCountFault(view.get("tensor"), view.get("output"));

const withinBlocks: Check = (view) =>
  firstFault([1, 2], (axis) => {
    const [size, output] = [view.get("input").size(axis), view.get("output")];
    const most = size * (view.integer("block_size") ?? Number.POSITIVE_INFINITY);
    if (size === DYNAMIC || !(output.size(axis) > most)) return undefined;
    const help = "each spatial size is the input's times `block_size`, less the crops";
    return output.fault(`must have a size of at most ${most} along axis ${axis}`, help);
  });

const filterFits =
  (rank: number): Check =>
  (view) =>
    firstFault(inferred.spatialAxes(view, rank), (axis) => {
      const size = inferred.convolvedSize(view, axis) ?? 0;
      if (size >= 0) return undefined;
      const help = 'use a smaller filter or a larger input, or "SAME" padding';
      const requirement = `must fit inside axis ${axis} of \`input\`, with its dilation and the padding`;
      return view.get("filter").fault(requirement, help, `leaves a size of ${size}`);
    });

/** The verifier compares a size of -1 with the result's as it stands, where it does not know the input's. */
const openEndStaysDynamic: Check = (view) => {
  const [begin, size, output] = [view.get("begin"), view.get("size"), view.get("output")];
  if (!begin.constant) return undefined;
  return firstFault(size.numbers, (length, axis) => {
    if (length !== -1 || view.get("input").size(axis) !== DYNAMIC || output.size(axis) === DYNAMIC) return undefined;
    const requirement = `must be dynamic along axis ${axis}, which is sliced to its unknown end`;
    return output.fault(requirement, "write `?` there, or give the slice a size");
  });
};

const bitsOf = (tensor: Tensor): number | undefined => {
  const element =
    tensor.type.kind === "tensor" && tensor.type.element.kind !== "tf-ref" ? dataTypeOf(tensor) : undefined;
  return element?.kind === "integer" || element?.kind === "float" ? element.width : undefined;
};

/** A wider element is made of, or split into, a last axis of narrower ones. */
const keepsBits: Check = (view) => {
  const [input, output] = [view.get("input"), view.get("output")];
  const [shape, from, to] = [input.staticShape, bitsOf(input), bitsOf(output)];
  if (!shape || !output.staticShape || !from || !to) return undefined;
  if (from >= to) return resultShapeFault(output, from === to ? shape : [...shape, from / to]);
  if (shape.at(-1) === to / from) return resultShapeFault(output, shape.slice(0, -1));
  const requirement = `must end in an axis of size ${to / from} to make elements of ${to} bits`;
  return input.fault(requirement, `reshape it first, or bitcast to a type of ${from} bits`);
};

const transpose = (result: string) => exampleOf("tf.Transpose", ["tensor<2x3xf32>", "tensor<2xi32>"], result);

export const tfResultShape = defineRule({
  id: "op/tf-result-shape",
  severity: "error",
  verifier: true,
  summary: "The shape of a tf op's result must be the one that its operands give.",
  why: "TensorFlow's verifier works out the result of reshapes, slices, convolutions and their kin, and rejects a written shape that contradicts it.",
  examples: { failing: transpose("tensor<6xf32>"), passing: transpose("tensor<3x2xf32>") },
  ...checksByOp({
    BatchMatMul: [is("output", inferred.productOfAnyBatch)],
    BatchMatMulV2: [is("output", batchProduct)],
    BatchToSpace: [is("output", inferred.batchToSpace), withinBlocks],
    Bitcast: [keepsBits],
    BroadcastGradientArgs: [is("r0", inferred.gradientAxes("s0", "s1")), is("r1", inferred.gradientAxes("s1", "s0"))],
    ConcatOffset: [each("offset", "shape", ({ shape }) => shape)],
    Conv2D: [filterFits(4), is("output", inferred.convolved(4))],
    Conv3D: [filterFits(5), is("output", inferred.convolved(5))],
    DynamicStitch: [is("merged", inferred.stitched)],
    "Equal NotEqual": [is("z", inferred.compared)],
    Reshape: [keepsElementCount, is("output", inferred.reshapedTensor)],
    "Shape ShapeN": [each("output", "input", ({ rank }) => inferred.shapeVector(rank))],
    Slice: [is("output", inferred.sliced), openEndStaysDynamic],
    Tile: [is("output", inferred.tiled)],
    ToBool: [is("output", () => [])],
    Transpose: [is("y", inferred.transposed)],
    VariableShape: [is("output", inferred.variableShape)],
    XlaBroadcastHelper: [
      is("lhs_output", inferred.rankMatched("lhs", "rhs")),
      is("rhs_output", inferred.rankMatched("rhs", "lhs")),
    ],
    XlaSetDynamicDimensionSize: [is("output", inferred.withDynamicSize)],
  }),
});
