import { isUndefinedSymbol, resolveFunction } from "../../analysis/symbols.ts";
import { signatureOf, typesOf } from "../../ast/navigation.ts";
import { listsDiffer } from "../../ast/type-difference.ts";
import { showTypes } from "../../ast/type-queries.ts";
import { forOps } from "../checks/combine.ts";
import { constraints } from "../checks/hlo/constraints.ts";
import { valuesIn } from "../checks/hlo/inputs.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const decompositionExists: Check = (op) => {
  const at = op.attribute("decomposition");
  const reference = at.attribute;
  if (reference?.kind !== "symbol" || !isUndefinedSymbol(op.node, reference, op.module, op.dialects)) return undefined;
  return {
    at,
    message: `the decomposition of ${op.name}, @${reference.path.join("::@")}, is not defined`,
    help: "define it as a func.func in the same module",
  };
};

const decompositionHas =
  (side: "inputs" | "results"): Check =>
  (op) => {
    const at = op.attribute("decomposition");
    const callee = resolveFunction(op.node, at.attribute);
    const [found, wanted] = [typesOf(valuesIn(op, side)), callee && signatureOf(callee)?.[side]];
    if (!wanted || !listsDiffer(found, wanted)) return undefined;
    return {
      at,
      message: `the ${side} of ${op.name} are ${showTypes(found)}, but those of its decomposition are ${showTypes(wanted)}`,
      help: "give the op and the function the same types",
    };
  };

const geluOf = (element: string) => `func.func private @gelu(%x: tensor<4xf32>) -> tensor<4xf32> {
  return %x : tensor<4xf32>
}
${exampleOf("stablehlo.composite", [`tensor<4x${element}>`], "tensor<4xf32>", 'name = "my.gelu", decomposition = @gelu')}`;

export const stablehloDecomposition = defineRule({
  id: "op/stablehlo-decomposition",
  severity: "error",
  stage: "verifier",
  summary: "A composite must have the signature of the function that it decomposes into.",
  why: "A compiler that does not know a composite calls its decomposition instead, so the verifier wants identical types.",
  references: ["stablehlo:stablehlo/dialect/TypeInference.cpp"],
  examples: examplePair(geluOf, "bf16", "f32"),
  checks: forOps(
    ["stablehlo.composite", "mhlo.composite"],
    constraints({ C2: decompositionExists, C3: decompositionHas("inputs"), C4: decompositionHas("results") }),
  ),
});
