import { wayOutOf } from "../../targets/conversion-advice.ts";
import { hasStockCustomKernel } from "../../targets/converter-lists.ts";
import { takesOp } from "../../targets/support.ts";
import { TFLITE_TARGETS } from "../../targets/target-name.ts";
import { conversionVerdict, forConvertedOps, KEEP_LISTS } from "../checks/target/conversion.ts";
import { matrixExample } from "../checks/target/examples.ts";
import { nameWithTypes, targetNotes, typeRefusal } from "../checks/target/refusal.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

/** A list op without a lowering stops the pass that lowers lists, unless that is turned off. */
const isKeptList = (name: string) => name.includes("TensorList") && !takesOp("tflite", name);

export const tfliteSelectOps = defineRule({
  id: "target/tflite-select-ops",
  severity: "error",
  stage: "target",
  targets: TFLITE_TARGETS,
  summary: "On tflite, an op should have a builtin, so that it does not need SELECT_TF_OPS.",
  why: "By default the converter refuses an op that has no builtin. With SELECT_TF_OPS it becomes a Flex op, which needs TensorFlow's kernels in the app and is not delegated to an accelerator. Turn this rule off if that is acceptable.",
  references: ["litert:tflite/converter/flatbuffer_export.cc"],
  examples: examplePair((name) => matrixExample(name, "f32"), "tf.Erf", "tf.Tanh"),
  checks: forConvertedOps((op, context) => {
    if (conversionVerdict(op, context) !== "flex" || typeRefusal("tflite", op)) return undefined;
    const name = nameWithTypes(op, takesOp("tflite", op.name));
    const notes = targetNotes("tflite", op);
    if (hasStockCustomKernel(op.name)) {
      return {
        message: `${name} has no TFLite builtin, and needs SELECT_TF_OPS or a custom op`,
        notes,
        help: "set converter.allow_custom_ops = True: the stock interpreter has a custom kernel for it",
      };
    }
    return {
      message: `${name} has no TFLite builtin, and ${isKeptList(op.name) ? KEEP_LISTS : "needs SELECT_TF_OPS"}`,
      notes,
      help: `${wayOutOf(op.name) ?? "express it with ops that have a builtin"}; or add tf.lite.OpsSet.SELECT_TF_OPS to converter.target_spec.supported_ops`,
    };
  }),
});
