import type { Type } from "../../ast/types.ts";
import { orList } from "../../diagnostics/wording.ts";
import { forOps, when } from "../checks/combine.ts";
import { type Constraints, constraints } from "../checks/hlo/constraints.ts";
import { elementText, pairedElements, resultElement, sameElement, unquantized } from "../checks/hlo/element-types.ts";
import { keepsParameters, perTensor } from "../checks/hlo/quantization.ts";
import { unmet } from "../checks/requirement.ts";
import { examplePair, inFunction } from "../example.ts";
import { listOf } from "../finding.ts";
import { type Check, defineRule } from "../rule.ts";

type Options = { allow: readonly string[] };

function comparisonsOf(element: Type | undefined): readonly string[] | undefined {
  if (element?.kind === "float") return ["FLOAT", "TOTALORDER"];
  if (element?.kind === "complex") return ["FLOAT"];
  if (element?.kind !== "integer") return undefined;
  return element.width === 1 || element.signedness === "unsigned" ? ["UNSIGNED"] : ["SIGNED"];
}

const comparesAsItsType: Check = (op) => {
  const [comparison, lhs] = [op.attribute("compare_type"), op.operand("lhs")];
  const [written = "NOTYPE", allowed] = [comparison.enumCase, comparisonsOf(lhs.element)];
  if (written === "NOTYPE" || !allowed || allowed.includes(written)) return undefined;
  const help = `write ${allowed[0]}, or convert the operands first`;
  return unmet(comparison, `must be ${orList(allowed)} for ${elementText(lhs)} values`, help, `is ${written}`);
};

/** An initial value that already has the type of its accumulator needs no conversion, and can do no harm. */
const startsLikeInputs = when(pairedElements("init_values", "results"), pairedElements("init_values", "inputs"));

/** Like `constraints`, without those that the option `allow` names. */
const unlessAllowed = (table: Constraints) =>
  constraints(table).map(
    (check): Check<Options> =>
      (op, context) =>
        listOf(check(op, context)).filter(
          ({ constraint }) => !context.options.allow.includes(`${op.name.replace("stablehlo.", "")} (${constraint})`),
        ),
  );

const compareAs = (kind: string) =>
  inFunction(
    "%x: tensor<4xui32>",
    '%0 = "stablehlo.compare"(%x, %x) {comparison_direction = #stablehlo<comparison_direction LT>,',
    `  compare_type = #stablehlo<comparison_type ${kind}>} : (tensor<4xui32>, tensor<4xui32>) -> tensor<4xi1>`,
  );

export const stablehloSpecification = defineRule<Options>({
  id: "op/stablehlo-specification",
  severity: "warning",
  stage: "runtime",
  summary: "A StableHLO op should also meet the constraints on element types that its verifier does not enforce.",
  why: "The verifier lets these through, but the specification gives such an op no meaning: each compiler is free to refuse it, or to convert a value in its own way.",
  references: ["stablehlo:docs/spec.md"],
  examples: examplePair(compareAs, "SIGNED", "UNSIGNED"),
  options: {
    allow: {
      default: ["convolution (C27)", "dot_general (C13)", "dynamic_conv (C27)"],
      description:
        "Constraints to pass over. Frameworks break the default ones on purpose, for mixed-precision products.",
    },
  },
  checks: {
    "stablehlo.compare": unlessAllowed({ C3: comparesAsItsType }),
    ...forOps(
      ["stablehlo.convolution", "stablehlo.dynamic_conv"],
      unlessAllowed({ C27: when(unquantized("lhs", "rhs"), sameElement(["lhs", "results"])) }),
    ),
    "stablehlo.dot_general": unlessAllowed({ C13: when(unquantized("lhs", "rhs"), sameElement(["lhs", "rhs"])) }),
    "stablehlo.dynamic_broadcast_in_dim": unlessAllowed({
      C1: [resultElement("operand"), when(perTensor, keepsParameters())],
    }),
    "stablehlo.dynamic_reshape": unlessAllowed({ C1: resultElement("operand") }),
    "stablehlo.reduce": unlessAllowed({ C2: startsLikeInputs }),
    "stablehlo.reduce_window": unlessAllowed({ C3: startsLikeInputs }),
    "stablehlo.rng_bit_generator": unlessAllowed({ C1: resultElement("initial_state") }),
    "stablehlo.scatter": unlessAllowed({ C6: pairedElements("updates", "inputs") }),
    "stablehlo.select_and_scatter": unlessAllowed({
      C1: sameElement(["operand", "source"]),
      C3: sameElement(["operand", "init_value"]),
    }),
  },
});
