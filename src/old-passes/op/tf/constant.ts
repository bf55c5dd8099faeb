import { dataTypeOf, elementOf, showType } from "../../../ast/type-queries.ts";
import { broadcastCompatible } from "../../../dialects/tf-compatibility.ts";
import { exampleOf } from "../../example.ts";
import { defineRule } from "../../rule.ts";

const constantExample = (element: string) =>
  exampleOf("tf.Const", [], "tensor<4xbf16>", `value = dense<1.0> : tensor<4x${element}>`);

export const constantType = defineRule({
  id: "op/constant-type",
  severity: "error",
  verifier: true,
  local: true,
  summary: "The result of tf.Const must have the element type of its value, and a shape that broadcasts with it.",
  why: "A constant converts nothing. TensorFlow's verifier rejects any difference in element type but a ref, even an i8 value for a qint8 result.",
  examples: { failing: constantExample("f32"), passing: constantExample("bf16") },
  ops: ["tf.Const"],
  check(op, { report }) {
    const [value, result] = [op.attributes.get("value"), op.results[0]?.type];
    if (value?.kind !== "elements" || !result || broadcastCompatible(value.type, result)) return;
    const sameElements = dataTypeOf(value)?.text === dataTypeOf({ type: result })?.text;
    report({
      op,
      part: { result: 0 },
      message: `the result of tf.Const is ${showType(result)}, but its value is ${showType(value.type)}`,
      label: `expected ${showType(value.type)}`,
      help: sameElements
        ? "give the result the shape of the value"
        : `write the value as ${showType(elementOf(result))}, or keep its type and convert it with tf.Cast`,
    });
  },
});
