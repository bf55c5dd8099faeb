import { isUndefinedSymbol, resolveFunction } from "../../../../analysis/symbols.ts";
import { signatureOf } from "../../../../ast/navigation.ts";
import { listsDiffer } from "../../../../ast/type-difference.ts";
import { showTypes } from "../../../../ast/type-queries.ts";
import { examplePair } from "../../../example.ts";
import { known } from "../hlo-op.ts";
import { type Check, defineHloRule } from "../hlo-rule.ts";

const decompositionExists: Check = (op) => {
  const reference = op.attribute("decomposition");
  const { module, dialects } = op.context;
  if (reference?.kind !== "symbol" || !isUndefinedSymbol(op.op, reference, module, dialects)) return undefined;
  return {
    message: `the decomposition of ${op.name}, @${reference.path.join("::@")}, is not defined`,
    at: op.placeOf("decomposition"),
    help: "define it as a func.func in the same module",
  };
};

const decompositionHas =
  (side: "inputs" | "results"): Check =>
  (op) => {
    const callee = known(resolveFunction(op.op, op.attribute("decomposition")));
    const wanted = known(signatureOf(callee))[side];
    const found = op.items(side).map(({ type }) => type);
    if (!listsDiffer(found, wanted)) return undefined;
    return {
      message: `the ${side} of ${op.name} are ${showTypes(found)}, but those of its decomposition are ${showTypes(wanted)}`,
      at: op.placeOf("decomposition"),
      help: "give the op and the function the same types",
    };
  };

export const decomposition = defineHloRule({
  id: "op/stablehlo-decomposition",
  summary: "A composite must have the signature of the function that it decomposes into.",
  why: "A compiler that does not know a composite calls its decomposition instead, so the verifier wants identical types.",
  examples: examplePair(
    (element) => `func.func private @gelu(%x: tensor<4xf32>) -> tensor<4xf32> {
  return %x : tensor<4xf32>
}
func.func @f(%x: tensor<4x${element}>) {
  %0 = "stablehlo.composite"(%x) {name = "my.gelu", decomposition = @gelu} : (tensor<4x${element}>) -> tensor<4xf32>
  return
}`,
    "bf16",
    "f32",
  ),
  constraints: () => ({
    composite: { C2: decompositionExists, C3: decompositionHas("inputs"), C4: decompositionHas("results") },
  }),
});
