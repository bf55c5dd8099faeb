import { product } from "../../ast/numbers.ts";
import { compatibleSizes } from "../../ast/type-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { forOps, when } from "../checks/combine.ts";
import { constraints } from "../checks/hlo/constraints.ts";
import { firstIn, numberOf, numbersOf, sizeAlong } from "../checks/hlo/inputs.ts";
import {
  alike,
  inferredFromLhs,
  isPerAxis,
  quantizationOf,
  quantizedAxisOf,
  staticShapes,
} from "../checks/hlo/quantization.ts";
import { quantized } from "../checks/quant/examples.ts";
import { shownWithType, unmet } from "../checks/requirement.ts";
import { exampleOf, examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { type Check, defineRule } from "../rule.ts";

const sameGranularity = alike(
  (part) => quantizationOf(part)?.scheme,
  (scheme) => `is quantized ${scheme}`,
  "quantize both per tensor, or both per axis",
);

const sameAxis = alike(
  quantizedAxisOf,
  (axis) => `is quantized along axis ${axis}`,
  "quantize both along the same axis",
);

const perAxisLikeOperands: Check = (op) => sameGranularity(isPerAxis(op.operand("rhs")) ? "rhs" : "lhs", "results")(op);

const perTensorLikeWeights = when((op) => !isPerAxis(op.operand("rhs")), sameGranularity("rhs", "results"));

/** `reason` says why the axis is the wanted one. */
function quantizedAlong(part: Part, wanted: number | undefined, reason: string): Finding | undefined {
  const axis = quantizedAxisOf(part);
  if (axis === undefined || wanted === undefined || axis === wanted) return undefined;
  const requirement = `must be quantized along axis ${wanted} (${reason})`;
  return unmet(part, requirement, `quantize it along axis ${wanted}`, `is quantized along axis ${axis}`);
}

const alongFeatures =
  (slot: string, name: string): Check =>
  (op) =>
    quantizedAlong(firstIn(op, slot), numberOf(op, name), name);

/** `move` gives the axis of the result where an axis of the operand ends up. */
const axisMoves =
  (move: (op: OpView, axis: number) => number | undefined): Check =>
  (op) => {
    const axis = quantizedAxisOf(op.operand("operand"));
    return axis === undefined
      ? undefined
      : quantizedAlong(op.result(), move(op, axis), "where the operand's quantized axis ends up");
  };

function transposedAxis(op: OpView, axis: number): number | undefined {
  const moved = numbersOf(op, "permutation")?.indexOf(axis);
  return moved === -1 ? undefined : moved;
}

const axisNotContracted: Check = (op) => {
  const rhs = op.operand("rhs");
  const axis = quantizedAxisOf(rhs);
  if (axis === undefined || !numbersOf(op, "rhs_contracting_dimensions")?.includes(axis)) return undefined;
  return {
    at: rhs,
    message: `${rhs.name} of ${op.name} is quantized along axis ${axis}, a contracting dimension`,
    notes: ["products with different scales cannot be summed as integers"],
    help: "quantize the weights along their output dimension, or per tensor",
  };
};

/** The quantized axis keeps its size, and the number of elements before it. */
const axisSurvivesReshape: Check = (op) => {
  const [operand, result] = [op.operand("operand"), op.result()];
  const [from, to] = [quantizedAxisOf(operand), quantizedAxisOf(result)];
  if (from === undefined || to === undefined) return undefined;
  const before = ({ shape = [] }: Part, axis: number) => product(shape.slice(0, axis));
  const keepsSize = compatibleSizes(sizeAlong(operand, from), sizeAlong(result, to));
  if (keepsSize && (!staticShapes(op) || before(operand, from) === before(result, to))) return undefined;
  return {
    at: result,
    message: `${op.name} does not carry quantized axis ${from} of its operand to axis ${to} of its result`,
    related: [shownWithType(operand)],
    help: "keep the quantized dimension whole, and name the axis where it ends up",
  };
};

const along = (axis: string) => quantized("2x2", "i8", `:${axis}, {0.5, 0.25}`);
const transposeTo = (axis: string) =>
  exampleOf("stablehlo.transpose", [along("0")], along(axis), "permutation = array<i64: 1, 0>");

export const stablehloAxis = defineRule({
  id: "quant/stablehlo-axis",
  severity: "error",
  stage: "verifier",
  yieldsToKernels: true,
  summary: "In a StableHLO op, the quantized axis must follow the data.",
  why: "Each scale belongs to one slice, so a transpose or a broadcast moves the axis, weights are quantized along their output features, and a sum may not run along the axis. The verifier rejects any other axis.",
  references: ["stablehlo:stablehlo/dialect/TypeInference.cpp"],
  examples: examplePair(transposeTo, "0", "1"),
  checks: {
    "stablehlo.add": constraints({
      C5: perAxisLikeOperands,
      C6: sameAxis("lhs", "results"),
      C7: sameAxis("rhs", "results"),
      unnumbered: inferredFromLhs(sameGranularity),
    }),
    ...forOps(
      ["stablehlo.broadcast_in_dim", "stablehlo.dynamic_broadcast_in_dim"],
      constraints({ C6: axisMoves((op, axis) => numbersOf(op, "broadcast_dimensions")?.[axis]) }),
    ),
    ...forOps(
      ["stablehlo.convolution", "stablehlo.dynamic_conv"],
      constraints({
        C29: alongFeatures("rhs", "kernel_output_feature_dimension"),
        C30: alongFeatures("results", "output_feature_dimension"),
        C33: perTensorLikeWeights,
      }),
    ),
    "stablehlo.dot_general": constraints({ C16: axisNotContracted, C19: perTensorLikeWeights }),
    "stablehlo.dynamic_reshape": constraints({ C3: axisSurvivesReshape }),
    "stablehlo.reshape": constraints({ C3: when(staticShapes, axisSurvivesReshape) }),
    "stablehlo.transpose": constraints({
      C4: axisMoves(transposedAxis),
    }),
  },
});
