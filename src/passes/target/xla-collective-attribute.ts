import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const xlaCollectiveAttribute = defineRule({
  id: "target/xla-collective-attribute",
  severity: "warning",
  stage: "target",
  targets: ["xla", "tpu"],
  summary: "On xla and tpu, tf.CollectiveReduceV2 should be a plain sum or product.",
  why: "TensorFlow has two lowerings of this op. The MLIR one takes every reduction; the older one fails on Min, Max, Div and the ring hint. The text does not show which will be used.",
  ...legacy("target/xla-collective-attribute"),
});
