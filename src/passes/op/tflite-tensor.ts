import { showType } from "../../ast/type-queries.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const tensorWith = (attributes: string) => exampleOf("tfl.external_const", [], "tensor<4xf32>", attributes);

export const tfliteTensor = defineRule({
  id: "op/tflite-tensor",
  severity: "error",
  stage: "runtime",
  summary: "The data and the quantization of a tensor in a .tflite file fit its type and shape.",
  why: "The interpreter refuses the whole file for one such tensor, used or not: too few bytes, a variable with data, scales without their zero points, or an axis that the tensor lacks. No MLIR type can hold these faults, so the reader writes each into an attribute `tfl.refused`.",
  references: ["litert:tflite/core/interpreter_builder.cc", "litert:tflite/core/subgraph.cc"],
  examples: examplePair(
    tensorWith,
    'tfl.refused = "has 8 bytes of data, but its type and shape need 16"',
    "tfl.is_variable",
  ),
  checks: {
    "tfl.external_const": (op) => {
      const reason = op.attribute("tfl.refused").string;
      if (reason === undefined) return undefined;
      return {
        message: `a ${showType(op.result().type)} ${reason}`,
        notes: ["the interpreter refuses to load this model"],
        help: "convert the model again; a tool that edits a tensor's type or shape must rewrite its data and its scales too",
      };
    },
  },
});
