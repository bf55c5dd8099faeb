import { product } from "../../ast/numbers.ts";
import { DYNAMIC, type Shape } from "../../ast/types.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { when } from "../checks/combine.ts";
import { constraints } from "../checks/hlo/constraints.ts";
import { convolutionWindow } from "../checks/hlo/convolution.ts";
import { fitsOperand } from "../checks/hlo/dimensions.ts";
import { gatheredShape, slicesOneAlong } from "../checks/hlo/indexing.ts";
import { numbersOf } from "../checks/hlo/inputs.ts";
import { paddedSizes, reshapesInto, resultShape } from "../checks/hlo/shapes.ts";
import { noneBelow } from "../checks/numbers.ts";
import { hasShape } from "../checks/shape.ts";
import { examplePair, inFunction } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const notNegative =
  (slot: string): Check =>
  (op) =>
    noneBelow(op.operand(slot), 0);

const givesResultShape =
  (slot: string): Check =>
  (op) =>
    hasShape(op.result(), op.operand(slot).numbers, `the value of \`${slot}\``);

const outputShape = (slot: string): Check[] => [notNegative(slot), givesResultShape(slot)];

const broadcastsToOutput: Check = (op) => {
  const [operand, output] = [op.operand("operand"), op.operand("output_dimensions").numbers];
  if (!output || !operand.staticShape) return undefined;
  const wanted = numbersOf(op, "broadcast_dimensions")?.map((to, from) =>
    operand.size(from) === 1 ? 1 : (output[to] ?? DYNAMIC),
  );
  return hasShape(operand, wanted, "to broadcast to `output_dimensions`");
};

const reshapesToOutput: Check = (op) => {
  const sizes = op.operand("output_shape").numbers;
  return reshapesInto(op, sizes && product(sizes), "output_shape");
};

function paddedShape(op: OpView): Shape | undefined {
  const sizes = op.result().staticShape && paddedSizes(op);
  return sizes?.every((size) => size !== undefined) ? sizes : undefined;
}

const iotaOf = (size: string) =>
  inFunction(
    "",
    `%shape = "stablehlo.constant"() {value = dense<${size}> : tensor<1xi64>} : () -> tensor<1xi64>`,
    '%0 = "stablehlo.dynamic_iota"(%shape) {iota_dimension = 0 : i64} : (tensor<1xi64>) -> tensor<4xf32>',
  );

export const stablehloConstantShape = defineRule({
  id: "op/stablehlo-constant-shape",
  severity: "error",
  stage: "verifier",
  summary: "Where a dynamic StableHLO op takes its sizes from a constant, they must fit its types.",
  why: "The verifier reads an operand that a constant defines, and then holds the op to the constraints of its static form.",
  references: ["stablehlo:stablehlo/dialect/TypeInference.cpp"],
  examples: examplePair(iotaOf, "5", "4"),
  checks: {
    "stablehlo.dynamic_broadcast_in_dim": constraints({ C7: outputShape("output_dimensions"), C5: broadcastsToOutput }),
    "stablehlo.dynamic_conv": when((op) => op.operand("padding").numbers, ...constraints(convolutionWindow)),
    "stablehlo.dynamic_gather": constraints({
      C8: [slicesOneAlong("collapsed_slice_dims"), slicesOneAlong("operand_batching_dims")],
      C12: fitsOperand("slice_sizes"),
      C13: resultShape((op) => gatheredShape(op, op.operand("slice_sizes").numbers)),
    }),
    "stablehlo.dynamic_iota": constraints({ C2: outputShape("output_shape") }),
    "stablehlo.dynamic_pad": constraints({ C3: notNegative("interior_padding"), C4: resultShape(paddedShape) }),
    "stablehlo.dynamic_reshape": constraints({ C4: outputShape("output_shape"), C2: reshapesToOutput }),
    "stablehlo.rng": constraints({ C3: givesResultShape("shape") }),
  },
});
