import { typesDiffer } from "../../ast/type-difference.ts";
import { typeOfAttribute } from "../../dialects/evaluate-attribute.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const arithConstant = defineRule({
  id: "op/arith-constant",
  severity: "error",
  stage: "verifier",
  summary:
    "An arith.constant must hold a number or a tensor, and a lone integer must be signless. The parts of a complex.constant must have its type.",
  why: "The verifier rejects the op: in arith the sign belongs to the operation, not to the type.",
  references: ["llvm:mlir/lib/Dialect/Arith/IR/ArithOps.cpp"],
  examples: examplePair((type) => exampleOf("arith.constant", [], type, `value = 1 : ${type}`), "ui8", "i8"),
  checks: {
    "complex.constant": (op) => {
      const [at, { type }] = [op.attribute("value"), op.result()];
      const part = at.items
        ?.map(typeOfAttribute)
        .find((each) => each && type.kind === "complex" && typesDiffer(each, type.element));
      const message = `complex.constant has a part of type ${part?.text}, but its result is ${type.text}`;
      return part && { at, message, help: "write the type after each of the two numbers" };
    },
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
