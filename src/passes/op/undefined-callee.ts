import { calleesExist } from "../checks/callees.ts";
import { forOps } from "../checks/combine.ts";
import { PLAIN_CALLS, TF_VERIFIERS } from "../checks/tf/ops.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const calling = (callee: string) => `func.func private @scale(tensor<f32>) -> tensor<f32>
${exampleOf("tf.PartitionedCall", ["tensor<f32>"], "tensor<f32>", `f = @${callee}`)}`;

export const undefinedCallee = defineRule({
  id: "op/undefined-callee",
  severity: "error",
  stage: "verifier",
  summary: "A function that a tf op calls must be in the module.",
  why: "TensorFlow's verifier looks up the branches, loop bodies, callees and reducers of these ops, and rejects a name that is not a function of the nearest module.",
  references: [
    ...TF_VERIFIERS,
    "tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_device.cc",
    "tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_saved_model.cc",
  ],
  examples: examplePair(calling, "scales", "scale"),
  checks: {
    "tf.BatchFunction": calleesExist("f"),
    "tf.Case": calleesExist("branches"),
    "tf.If": calleesExist("then_branch", "else_branch"),
    ...forOps(PLAIN_CALLS, calleesExist("f")),
    "tf.TPUPartitionedCall": calleesExist("f"),
    "tf.While": calleesExist("cond", "body"),
    "tf.XlaCallModule": calleesExist("function_list"),
    "tf.XlaReduceWindow": calleesExist("computation"),
    "tf.XlaSelectAndScatter": calleesExist("select", "scatter"),
    "tf.XlaVariadicReduceV2": calleesExist("reducer"),
    "tf.XlaVariadicSort": calleesExist("comparator"),
    "tf_device.cluster_func": calleesExist("func"),
    "tf_saved_model.session_initializer": calleesExist("initializers"),
  },
});
