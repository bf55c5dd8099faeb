import { dataTypeOf, elementOf, showType } from "../../ast/type-queries.ts";
import { broadcastCompatible } from "../../dialects/tf-compatibility.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const constant = (element: string) =>
  exampleOf("tf.Const", [], "tensor<4xbf16>", `value = dense<1.0> : tensor<4x${element}>`);

export const constantType = defineRule({
  id: "op/constant-type",
  severity: "error",
  stage: "verifier",
  summary: "The result of tf.Const must have the element type of its value, and a shape that broadcasts with it.",
  why: "A constant converts nothing. TensorFlow's verifier rejects any difference in element type but a ref, even an i8 value for a qint8 result.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_ops_a_m.cc"],
  examples: examplePair(constant, "f32", "bf16"),
  checks: {
    "tf.Const": (op) => {
      const [value, result] = [op.attribute("value"), op.result()];
      if (value.attribute?.kind !== "elements" || !result.exists || broadcastCompatible(value.type, result.type))
        return undefined;
      return {
        at: result,
        message: `the result of tf.Const is ${showType(result.type)}, but its value is ${showType(value.type)}`,
        label: `expected ${showType(value.type)}`,
        help:
          dataTypeOf(value)?.text === dataTypeOf(result)?.text
            ? "give the result the shape of the value"
            : `write the value as ${showType(elementOf(result.type))}, or keep its type and convert it with tf.Cast`,
      };
    },
  },
});
