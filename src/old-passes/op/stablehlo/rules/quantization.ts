import { product } from "../../../../ast/numbers.ts";
import { compatibleSizes, elementCount, sameType, showType } from "../../../../ast/type-queries.ts";
import { examplePair, inFunction } from "../../../example.ts";
import { isQuantized, sameElement } from "../checks/element-types.ts";
import {
  axisOf,
  isPerAxis,
  keepsParameters,
  perTensor,
  quantizationOf,
  quantizedAlong,
  quantizedTogether,
  sameAxis,
  sameExpressed,
  sameGranularity,
  sameRange,
  sameStorage,
} from "../checks/quantization.ts";
import { type HloOp, type Item, known } from "../hlo-op.ts";
import { type Check, type Constraints, defineHloRule, when } from "../hlo-rule.ts";

const BINARY = ["lhs", "rhs", "results"];

const anyQuantized = (op: HloOp) => op.items(...BINARY).some(isQuantized);
const quantized = (slot: string) => (op: HloOp) => isQuantized(op.item(slot));

/** The verifier looks at the quantization of a reshape only where both shapes are static. */
const staticShapes = (op: HloOp) =>
  op.items("operand", "results").every(({ type }) => elementCount(type) !== undefined);

const weightsQuantized = when(anyQuantized, (op) => {
  const rhs = op.item("rhs");
  if (isQuantized(rhs)) return undefined;
  return {
    message: `${rhs.name} of ${op.name} is ${showType(rhs.element)}, but must be quantized when any other value is`,
    at: rhs.place,
    help: "quantize the weights too, or keep lhs and the result in floats",
  };
});

/** Of dot_general and the convolutions: fully quantized, or hybrid with only the weights quantized. */
function productTypes([together, storage, expressed, hybrid]: readonly [string, string, string, string]): Constraints {
  const isHybrid = (op: HloOp) => isQuantized(op.item("rhs")) && !isQuantized(op.item("lhs"));
  return {
    [together]: [weightsQuantized, quantizedTogether("lhs", "results")],
    [storage]: sameStorage("lhs", "rhs"),
    [expressed]: when(quantized("lhs"), sameExpressed(...BINARY)),
    [hybrid]: when(isHybrid, sameExpressed("rhs", "lhs", "results")),
  };
}

const inferredFromLhs =
  (alike: (...slots: string[]) => Check): Check =>
  (op) => {
    const fault = alike("lhs", "results")(op);
    return (
      fault && {
        ...fault,
        notes: ["the verifier infers the result from lhs alone: swapping the operands may be enough"],
      }
    );
  };

const add = (rhs: string, result: string) =>
  inFunction(
    `%x: tensor<2x2x!quant.uniform<i8:f32, 0.5>>, %y: tensor<2x2x${rhs}>`,
    '%0 = "stablehlo.add"(%x, %y)',
    `  : (tensor<2x2x!quant.uniform<i8:f32, 0.5>>, tensor<2x2x${rhs}>) -> tensor<2x2x${result}>`,
  );

export const quantizedTypes = defineHloRule({
  id: "quant/stablehlo-types",
  summary: "The quantized values of a StableHLO op must agree in storage width and expressed type.",
  why:
    "Scales may differ between operands, since the op rescales them, but the float type that they stand for may not, " +
    "and quantized values mix with floats only as the weights of a dot or a convolution. The verifier rejects the rest.",
  examples: examplePair(
    (storage) => add(`!quant.uniform<${storage}:f32, 0.25>`, "!quant.uniform<i8:f32, 1.0>"),
    "i16",
    "i8",
  ),
  local: true,
  notForMhlo: true,
  constraints: () => ({
    add: {
      C2: quantizedTogether(...BINARY),
      C3: sameStorage(...BINARY),
      C4: when(anyQuantized, sameExpressed(...BINARY)),
      unnumbered: inferredFromLhs(sameRange),
    },
    "convolution|dynamic_conv": productTypes(["C28", "C31", "C32", "C34"]),
    dot_general: productTypes(["C14", "C17", "C18", "C20"]),
    "uniform_quantize|uniform_dequantize": { C2: sameExpressed("operand", "results") },
  }),
});

const perAxisLikeOperands: Check = (op) => {
  const slot = isPerAxis(op.item("rhs")) ? "rhs" : "lhs";
  return sameGranularity(slot, "results")(op);
};

const perTensorLikeWeights = when((op) => !isPerAxis(op.item("rhs")), sameGranularity("rhs", "results"));

const axisNotContracted: Check = (op) => {
  const rhs = op.item("rhs");
  if (!op.numbers("rhs_contracting_dimensions").includes(axisOf(rhs))) return undefined;
  return {
    message: `${rhs.name} of ${op.name} is quantized along axis ${axisOf(rhs)}, a contracting dimension`,
    at: rhs.place,
    notes: ["products with different scales cannot be summed as integers"],
    help: "quantize the weights along their output dimension, or per tensor",
  };
};

/** The quantized axis keeps its size, and the number of elements before it. */
const axisSurvivesReshape: Check = (op) => {
  const [operand, result] = [op.item("operand"), op.result];
  const size = (item: Item) => item.size(axisOf(item));
  const before = (item: Item) => product(item.shape.slice(0, axisOf(item)));
  const sameSize = compatibleSizes(size(operand), size(result));
  if (sameSize && (!staticShapes(op) || before(operand) === before(result))) return undefined;
  return {
    message: `${op.name} does not carry quantized axis ${axisOf(operand)} of its operand to axis ${axisOf(result)} of its result`,
    at: result.place,
    against: [operand],
    help: "keep the quantized dimension whole, and name the axis where it ends up",
  };
};

const NEW_AXIS = "the place of the operand's quantized axis";

export const quantizedAxis = defineHloRule({
  id: "quant/stablehlo-axis",
  summary: "In a StableHLO op, the quantized axis must follow the data.",
  why:
    "Each scale belongs to one slice, so a transpose or a broadcast moves the axis, weights are quantized along their " +
    "output features, and a sum may not run along the axis. The verifier rejects any other axis.",
  examples: examplePair(
    (axis) =>
      inFunction(
        "%x: tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>",
        '%0 = "stablehlo.transpose"(%x) {permutation = array<i64: 1, 0>}',
        `  : (tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>) -> tensor<2x2x!quant.uniform<i8:f32:${axis}, {0.5, 0.25}>>`,
      ),
    "0",
    "1",
  ),
  local: true,
  notForMhlo: true,
  constraints: () => ({
    add: {
      C5: perAxisLikeOperands,
      C6: sameAxis("lhs", "results"),
      C7: sameAxis("rhs", "results"),
      unnumbered: inferredFromLhs(sameGranularity),
    },
    "broadcast_in_dim|dynamic_broadcast_in_dim": {
      C6: quantizedAlong("results", NEW_AXIS, (op) =>
        known(op.numbers("broadcast_dimensions")[axisOf(op.item("operand"))]),
      ),
    },
    "convolution|dynamic_conv": {
      C29: quantizedAlong("rhs", "kernel_output_feature_dimension"),
      C30: quantizedAlong("results", "output_feature_dimension"),
      C33: perTensorLikeWeights,
    },
    dot_general: { C16: axisNotContracted, C19: perTensorLikeWeights },
    dynamic_reshape: { C3: axisSurvivesReshape },
    reshape: { C3: when(staticShapes, axisSurvivesReshape) },
    transpose: {
      C4: quantizedAlong("results", NEW_AXIS, (op) => op.numbers("permutation").indexOf(axisOf(op.item("operand")))),
    },
  }),
});

const symmetricWeights: Check = (op) => {
  const rhs = op.item("rhs");
  const odd = quantizationOf(rhs).zeroPoints.find((zeroPoint) => zeroPoint !== 0);
  if (odd === undefined) return undefined;
  return {
    message: `${rhs.name} of ${op.name} has zero point ${odd}, but the zero points of weights must be 0`,
    at: rhs.place,
    help: "quantize the weights symmetrically",
  };
};

const spreadSliceKeepsParameters = when(
  (op) => op.item("operand").size(axisOf(op.item("operand"))) === 1,
  keepsParameters(() => 0),
);

export const quantizedParameters = defineHloRule({
  id: "quant/stablehlo-parameters",
  summary:
    "A StableHLO op that only moves data must keep its scales and zero points, and a dot's weights have zero point 0.",
  why: "Such an op copies the stored integers, so another scale would change every value. The verifier rejects it.",
  examples: examplePair(
    (scale) =>
      inFunction(
        "%x: tensor<4x!quant.uniform<i8:f32, 0.5>>",
        `%0 = "stablehlo.reshape"(%x) : (tensor<4x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x2x!quant.uniform<i8:f32, ${scale}>>`,
      ),
    "0.25",
    "0.5",
  ),
  local: true,
  notForMhlo: true,
  constraints: () => ({
    broadcast_in_dim: { C1: when(perTensor, keepsParameters()), C6: spreadSliceKeepsParameters },
    dot_general: { C15: symmetricWeights },
    dynamic_broadcast_in_dim: { C6: spreadSliceKeepsParameters },
    dynamic_reshape: { C1: [keepsParameters(), when(perTensor, sameElement(["operand", "results"], sameType))] },
    reshape: { C1: when(staticShapes, keepsParameters()) },
    transpose: { C1: keepsParameters() },
  }),
});
