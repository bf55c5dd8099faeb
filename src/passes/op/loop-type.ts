import { loopCarriesTypes, yieldingRegion } from "../checks/tf/control-flow.ts";
import { loopExample } from "../checks/tf/examples.ts";
import { defineRule } from "../rule.ts";

export const loopType = defineRule({
  id: "op/loop-type",
  severity: "error",
  stage: "verifier",
  summary: "A value that a tf loop carries must keep its type from one iteration to the next.",
  why: "TensorFlow's verifier wants the operands, the results, the arguments of the condition and the body, and the body's results all to be cast compatible: shapes may be less precise, but the element types must be the same.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_ops_n_z.cc"],
  examples: { failing: loopExample("tensor<i1>", "bf16"), passing: loopExample("tensor<i1>", "f32") },
  checks: {
    "tf.While": (op) => loopCarriesTypes(op),
    "tf.WhileRegion": (op) =>
      loopCarriesTypes(op, yieldingRegion(op, 0, "the condition"), yieldingRegion(op, 1, "the body")),
  },
});
