import { exampleOf, examplePair, F32 } from "../example.ts";
import { defineRule } from "../rule.ts";

export const misspeltTfOp = defineRule({
  id: "op/misspelt-tf-op",
  severity: "warning",
  stage: "runtime",
  summary: "The name of a tf op must not be a slip away from one that TensorFlow has.",
  why: "The tf dialect takes an op of any name, so its verifier passes a misspelt one, and the graph then fails to load. This is a warning, since the op may come from a newer TensorFlow or from a library of custom ops. The parser finds it, by the same test as `syntax/misspelt-name`.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_ops.cc"],
  examples: examplePair((name) => exampleOf(name, [F32, F32], F32), "tf.Addv2", "tf.AddV2"),
});
