import { asNumbers } from "../../../../ast/attribute-queries.ts";
import { product } from "../../../../ast/numbers.ts";
import { DYNAMIC } from "../../../../ast/types.ts";
import { directConstant } from "../../../../dialects/constant-ops.ts";
import { examplePair, inFunction } from "../../../example.ts";
import { firstFault } from "../../../first-fault.ts";
import { showNumbers } from "../../sizes.ts";
import { fitsFault } from "../checks/dimensions.ts";
import { gatheredShape, singleSliceFault } from "../checks/indexing.ts";
import { convolutionWindow } from "../checks/products.ts";
import { countFault, paddedSize, shapeFault } from "../checks/shapes.ts";
import { type HloOp, known } from "../hlo-op.ts";
import { type Check, type Constraints, defineHloRule, when } from "../hlo-rule.ts";

const numbersIn = (op: HloOp, slot: string) => known(asNumbers(directConstant(op.item(slot).value)));

const notNegative =
  (slot: string): Check =>
  (op) => {
    const numbers = numbersIn(op, slot);
    if (numbers.every((each) => each >= 0)) return undefined;
    const { name, place } = op.item(slot);
    return {
      message: `${name} of ${op.name} is ${showNumbers(numbers)}, but may not be negative`,
      at: place,
      help: "use sizes from 0 up",
    };
  };

const givesResultShape =
  (slot: string): Check =>
  (op) =>
    shapeFault(op, op.result, numbersIn(op, slot), `operand \`${slot}\` is`);

const outputShape = (slot: string): Check[] => [notNegative(slot), givesResultShape(slot)];

const broadcastsToOutput: Check = (op) => {
  const [operand, output] = [op.item("operand"), numbersIn(op, "output_dimensions")];
  if (operand.shape.includes(DYNAMIC)) return undefined;
  const wanted = op
    .numbers("broadcast_dimensions")
    .map((to, from) => (operand.size(from) === 1 ? 1 : known(output[to])));
  return shapeFault(op, operand, wanted, "output_dimensions needs");
};

const reshapesToOutput: Check = (op) =>
  countFault(op, op.item("operand"), product(numbersIn(op, "output_shape")), "output_shape");

const paddedAsWritten: Check = (op) => {
  const [operand, { result }] = [op.item("operand"), op];
  if ([...operand.shape, ...result.shape].includes(DYNAMIC)) return undefined;
  const wanted = operand.shape.map((size, axis) => paddedSize(size, (slot) => known(numbersIn(op, slot)[axis])));
  return shapeFault(op, result, wanted, "its inputs give");
};

function withConstantPadding(constraints: Constraints): Constraints {
  const applies = (op: HloOp) => numbersIn(op, "padding") !== undefined;
  return Object.fromEntries(
    Object.entries(constraints).map(([key, checks]) => [key, [checks].flat().map((check) => when(applies, check))]),
  );
}

export const constantShape = defineHloRule({
  id: "op/stablehlo-constant-shape",
  summary: "Where a dynamic StableHLO op takes its sizes from a constant, they must fit its types.",
  why: "The verifier reads an operand that a constant defines, and holds the op to the same constraints as its static twin.",
  examples: examplePair(
    (size) =>
      inFunction(
        "",
        `%shape = "stablehlo.constant"() {value = dense<${size}> : tensor<1xi64>} : () -> tensor<1xi64>`,
        '%0 = "stablehlo.dynamic_iota"(%shape) {iota_dimension = 0 : i64} : (tensor<1xi64>) -> tensor<4xf32>',
      ),
    "5",
    "4",
  ),
  notForMhlo: true,
  constraints: () => ({
    dynamic_broadcast_in_dim: { C7: outputShape("output_dimensions"), C5: broadcastsToOutput },
    dynamic_conv: withConstantPadding(convolutionWindow()),
    dynamic_gather: {
      C8: (op) =>
        firstFault(["collapsed_slice_dims", "operand_batching_dims"], (name) =>
          singleSliceFault(op, name, numbersIn(op, "slice_sizes")),
        ),
      C12: (op) => fitsFault(op, "slice_sizes", numbersIn(op, "slice_sizes"), "operand"),
      C13: (op) => shapeFault(op, op.result, gatheredShape(op, numbersIn(op, "slice_sizes")), "its inputs give"),
    },
    dynamic_iota: { C2: outputShape("output_shape") },
    dynamic_pad: { C3: notNegative("interior_padding"), C4: paddedAsWritten },
    dynamic_reshape: { C4: outputShape("output_shape"), C2: reshapesToOutput },
    rng: { C3: givesResultShape("shape") },
  }),
});
