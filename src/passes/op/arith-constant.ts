import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const arithConstant = defineRule({
  id: "op/arith-constant",
  severity: "error",
  stage: "verifier",
  summary: "An arith.constant must hold a number or a tensor, and a lone integer must be signless.",
  why: "The verifier rejects the op: in arith the sign belongs to the operation, not to the type.",
  references: ["llvm:mlir/lib/Dialect/Arith/IR/ArithOps.cpp"],
  examples: examplePair((type) => exampleOf("arith.constant", [], type, `value = 1 : ${type}`), "ui8", "i8"),
  checks: {
    "arith.constant": (op) => {
      const at = op.attribute("value");
      const { attribute, type } = at;
      if (attribute?.kind === "string") {
        const message = "arith.constant holds a string, but must hold an integer, a float or a tensor";
        return { at, message, help: "use the constant op of a dialect that has strings, such as tf.Const" };
      }
      if (attribute?.kind !== "integer" || type.kind !== "integer" || type.signedness === "signless") return undefined;
      const message = `arith.constant has the type ${type.text}, but an integer must be signless`;
      return { at, message, help: `write i${type.width}` };
    },
  },
});
