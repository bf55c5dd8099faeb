import { when } from "../checks/combine.ts";
import { constraints } from "../checks/hlo/constraints.ts";
import { sameElement } from "../checks/hlo/element-types.ts";
import { sizeAlong } from "../checks/hlo/inputs.ts";
import {
  keepsParameters,
  perTensor,
  quantizationOf,
  quantizedAxisOf,
  staticShapes,
} from "../checks/hlo/quantization.ts";
import { unmet } from "../checks/requirement.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const symmetricWeights: Check = (op) => {
  const rhs = op.operand("rhs");
  const stray = quantizationOf(rhs)?.zeroPoints.find((zeroPoint) => zeroPoint !== 0);
  if (stray === undefined) return undefined;
  return unmet(rhs, "must have zero point 0", "quantize the weights symmetrically", `has zero point ${stray}`);
};

/** Where a broadcast repeats the only slice of the quantized axis, each copy has its parameters. */
const copiesKeepParameters = when(
  (op) => sizeAlong(op.operand("operand"), quantizedAxisOf(op.operand("operand"))) === 1,
  keepsParameters(() => 0),
);

const reshapeTo = (scale: string) =>
  exampleOf(
    "stablehlo.reshape",
    ["tensor<4x!quant.uniform<i8:f32, 0.5>>"],
    `tensor<2x2x!quant.uniform<i8:f32, ${scale}>>`,
  );

export const stablehloParameters = defineRule({
  id: "quant/stablehlo-parameters",
  severity: "error",
  stage: "verifier",
  yieldsToKernels: true,
  summary:
    "A StableHLO op that only moves data must keep its scales and zero points, and a dot's weights have zero point 0.",
  why: "Such an op copies the stored integers, so another scale would change every value. The verifier rejects it.",
  references: ["stablehlo:stablehlo/dialect/TypeInference.cpp"],
  examples: examplePair(reshapeTo, "0.25", "0.5"),
  checks: {
    "stablehlo.broadcast_in_dim": constraints({ C1: when(perTensor, keepsParameters()), C6: copiesKeepParameters }),
    "stablehlo.dot_general": constraints({ C15: symmetricWeights }),
    "stablehlo.dynamic_broadcast_in_dim": constraints({ C6: copiesKeepParameters }),
    "stablehlo.dynamic_reshape": constraints({
      C1: [keepsParameters(), when(perTensor, sameElement(["operand", "results"]))],
    }),
    "stablehlo.reshape": constraints({ C1: when(staticShapes, keepsParameters()) }),
    "stablehlo.transpose": constraints({ C1: keepsParameters() }),
  },
});
