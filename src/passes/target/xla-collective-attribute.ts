import { isCompiled } from "../../analysis/placement.ts";
import { orList } from "../../diagnostics/wording.ts";
import { twoReducesExample } from "../checks/target/examples.ts";
import { examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

/** Checks an attribute against the values that the op kernel of tf2xla takes. */
const oneOf =
  (name: string, taken: readonly string[], help: string): Check =>
  (op) => {
    const at = op.attribute(name);
    if (at.string === undefined || taken.includes(at.string) || !isCompiled(op.node, op.module)) return undefined;
    const message = `${op.name} with ${name} ${at.string} compiles only through the MLIR bridge; the older bridge takes ${orList(taken)}`;
    return { at, message, help };
  };

export const xlaCollectiveAttribute = defineRule({
  id: "target/xla-collective-attribute",
  severity: "warning",
  stage: "target",
  targets: ["xla", "tpu"],
  summary: "On xla and tpu, tf.CollectiveReduceV2 should be a plain sum or product.",
  why: "TensorFlow has two lowerings of this op. The MLIR one takes every reduction; the older one fails on Min, Max, Div and the ring hint. The text does not show which will be used.",
  references: ["tensorflow:tensorflow/compiler/tf2xla/kernels/all_reduce_op.cc"],
  examples: examplePair((merge) => twoReducesExample("%one", merge), "Max", "Add"),
  checks: {
    "tf.CollectiveReduceV2": [
      oneOf("merge_op", ["Add", "Mul"], "use tf.XlaAllReduce, which has Min and Max"),
      oneOf("final_op", ["Id"], 'use final_op = "Id", and divide the result by the group size'),
      oneOf("communication_hint", ["auto", "nccl"], 'use communication_hint = "auto"'),
    ],
  },
});
