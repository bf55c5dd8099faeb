import { TFLITE_TARGETS } from "../../targets/target-name.ts";
import { builtinInOtherType, conversionVerdict, forConvertedOps } from "../checks/target/conversion.ts";
import { matrixExample } from "../checks/target/examples.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const targetTfliteElementType = defineRule({
  id: "target/tflite-element-type",
  severity: "error",
  stage: "target",
  targets: TFLITE_TARGETS,
  summary: "On tflite, an op must have an element type in which it converts to a builtin.",
  why: 'The converter does not promote f16, bf16 or f64 to f32, and a plain i8 is not a quantized type. It stops with "neither a custom op nor a flex op", as if the op itself were missing. Turn this rule off if the model may use SELECT_TF_OPS.',
  references: ["litert:tflite/converter/ir/tfl_ops.td", "litert:tflite/converter/flatbuffer_export.cc"],
  examples: examplePair((type) => matrixExample("tf.Tanh", type), "f16", "f32"),
  checks: forConvertedOps((op, context) =>
    conversionVerdict(op, context) === "flex" ? builtinInOtherType(op, "needs SELECT_TF_OPS") : undefined,
  ),
});
