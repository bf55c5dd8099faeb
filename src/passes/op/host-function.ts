import { HOST_COMPUTE } from "../../dialects/embedding-ops.ts";
import { entryExists, entryLists } from "../checks/tf/embedded.ts";
import { lengthMismatch, operandList, resultList } from "../checks/type-lists.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const countsFit: Check = (op, context) => {
  const { takes, gives } = entryLists(op, context);
  return lengthMismatch(op, operandList(op), takes) ?? lengthMismatch(op, resultList(op), gives);
};

const hostFunctionOf = (args: string) =>
  exampleOf(
    HOST_COMPUTE,
    ["tensor<f32>"],
    [],
    `host_mlir_module = "func.func @host_func(${args}) { return }", recv_key = "r", send_key = "s"`,
  );

export const hostFunction = defineRule({
  id: "op/host-function",
  severity: "error",
  stage: "verifier",
  summary: "The module of tf._XlaHostComputeMlir must have a @host_func with as many arguments and results as the op.",
  why: "The op sends its operands to the host, runs that function on them, and receives its results. TensorFlow's verifier looks the function up, and counts both lists.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_ops.td"],
  examples: examplePair(hostFunctionOf, "", "%x: tensor<f32>"),
  checks: { [HOST_COMPUTE]: [entryExists, countsFit] },
});
