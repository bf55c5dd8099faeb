import { outcomeWithoutBuiltin } from "../../targets/converter-lists.ts";
import { TFLITE_TARGETS } from "../../targets/target-name.ts";
import { conditionChecks } from "../checks/target/conditions.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const shuffle = (format: string) =>
  exampleOf(
    "tf.DepthToSpace",
    ["tensor<1x4x4x4xf32>"],
    "tensor<*xf32>",
    `block_size = 2 : i64, data_format = "${format}"`,
  );

export const tfliteCondition = defineRule({
  id: "target/tflite-condition",
  severity: "error",
  stage: "target",
  targets: TFLITE_TARGETS,
  summary: "On tflite, an op must have the rank, layout, attributes and constant operands that its builtin takes.",
  why: 'The converter leaves an op alone that no pattern matches, and then stops with "neither a custom op nor a flex op", without saying what was wrong with it. Most such ops can run as Flex ops, so lower this rule if the model may use SELECT_TF_OPS.',
  references: ["litert:tflite/converter/transforms/legalize_patterns.td", "litert:tflite/converter/ir/tfl_ops.td"],
  examples: examplePair(shuffle, "NCHW", "NHWC"),
  checks: conditionChecks(
    ({ failsTo }) => !failsTo,
    ({ name }) =>
      `as it is, it has no builtin, and ${outcomeWithoutBuiltin(name) === "flex" ? "needs SELECT_TF_OPS" : "SELECT_TF_OPS does not cover it"}`,
  ),
});
