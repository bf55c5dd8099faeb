import { showType } from "../../../../ast/type-queries.ts";
import type { Type } from "../../../../ast/types.ts";
import { examplePair, inFunction } from "../../../example.ts";
import { attributeFault } from "../checks/dimensions.ts";
import { pairedElements, resultElement, sameElement, unquantized } from "../checks/element-types.ts";
import { keepsParameters, perTensor } from "../checks/quantization.ts";
import { type Check, defineHloRule, when } from "../hlo-rule.ts";

function comparisonsOf(element: Type): readonly string[] | undefined {
  if (element.kind === "float") return ["FLOAT", "TOTALORDER"];
  if (element.kind === "complex") return ["FLOAT"];
  if (element.kind !== "integer") return undefined;
  return element.width === 1 || element.signedness === "unsigned" ? ["UNSIGNED"] : ["SIGNED"];
}

const comparesAsItsType: Check = (op) => {
  const written = op.word("compare_type");
  const { element } = op.item("lhs");
  const allowed = comparisonsOf(element);
  if (written === undefined || written === "NOTYPE" || !allowed || allowed.includes(written)) return undefined;
  const complaint = `is ${written}, but ${showType(element)} values are compared as ${allowed.join(" or ")}`;
  return attributeFault(op, "compare_type", complaint, `write ${allowed[0]}, or convert the operands first`);
};

/** An initial value that already has the type of its accumulator needs no conversion, and can do no harm. */
const startsLikeInputs: Check = (op) =>
  pairedElements("init_values", "results")(op) && pairedElements("init_values", "inputs")(op);

export const specification = defineHloRule({
  id: "op/stablehlo-specification",
  summary: "A StableHLO op should also meet the constraints on element types that its verifier does not enforce.",
  why:
    "The verifier lets these through, but the specification gives such an op no meaning: each compiler is free to " +
    "refuse it, or to convert a value in its own way.",
  examples: examplePair(
    (kind) =>
      inFunction(
        "%x: tensor<4xui32>",
        '%0 = "stablehlo.compare"(%x, %x) {comparison_direction = #stablehlo<comparison_direction LT>,',
        `  compare_type = #stablehlo<comparison_type ${kind}>} : (tensor<4xui32>, tensor<4xui32>) -> tensor<4xi1>`,
      ),
    "SIGNED",
    "UNSIGNED",
  ),
  options: {
    allow: {
      default: ["convolution (C27)", "dot_general (C13)", "dynamic_conv (C27)"],
      description:
        "Constraints to pass over. Frameworks break the default ones on purpose, for mixed-precision products.",
    },
  },
  unenforced: (citation, { allow }: { allow: readonly string[] }) => !allow.includes(citation ?? ""),
  local: true,
  notForMhlo: true,
  constraints: () => ({
    compare: { C3: comparesAsItsType },
    "convolution|dynamic_conv": { C27: when(unquantized("lhs", "rhs"), sameElement(["lhs", "results"])) },
    dot_general: { C13: when(unquantized("lhs", "rhs"), sameElement(["lhs", "rhs"])) },
    dynamic_broadcast_in_dim: { C1: [resultElement((op) => op.item("operand")), when(perTensor, keepsParameters())] },
    dynamic_reshape: { C1: resultElement((op) => op.item("operand")) },
    reduce: { C2: startsLikeInputs },
    reduce_window: { C3: startsLikeInputs },
    rng_bit_generator: { C1: resultElement((op) => op.item("initial_state")) },
    scatter: { C6: pairedElements("updates", "inputs") },
    select_and_scatter: { C1: sameElement(["operand", "source"]), C3: sameElement(["operand", "init_value"]) },
  }),
});
