import { tableVerdict } from "../../analysis/target-verdict.ts";
import { wayOutOf } from "../../targets/conversion-advice.ts";
import { takesOp } from "../../targets/support.ts";
import { TFLITE_TARGETS } from "../../targets/target-name.ts";
import { builtinInOtherType, conversionVerdict, forConvertedOps } from "../checks/target/conversion.ts";
import { matrixExample } from "../checks/target/examples.ts";
import { nameWithTypes, targetNotes } from "../checks/target/refusal.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const tfliteUnsupported = defineRule({
  id: "target/tflite-unsupported",
  severity: "error",
  stage: "target",
  targets: TFLITE_TARGETS,
  summary: "On tflite, an op must have a builtin or run as a Flex op.",
  why: "SELECT_TF_OPS covers only the ops on the converter's list, in the types that have a CPU kernel. Any other op is impossible without a custom kernel.",
  references: ["litert:tflite/converter/delegates/flex/allowlisted_flex_ops.cc"],
  examples: examplePair((name) => matrixExample(name, "f32"), "tf.MatrixSquareRoot", "tf.Sqrt"),
  checks: forConvertedOps((op, context) => {
    if (conversionVerdict(op, context) !== "fails") return undefined;
    const typesMatter = tableVerdict("tflite", op.node) !== "fails" || takesOp("tflite", op.name);
    return (
      builtinInOtherType(op, "is impossible, even with SELECT_TF_OPS") ?? {
        message: `${nameWithTypes(op, typesMatter)} is impossible on TFLite: it has no builtin, and SELECT_TF_OPS does not cover it`,
        notes: targetNotes("tflite", op),
        help: `${wayOutOf(op.name) ?? "express it with other ops"}; or write a custom kernel and set converter.allow_custom_ops`,
      }
    );
  }),
});
