import { typeCauseOf } from "../../../analysis/type-origin.ts";
import type { Operation } from "../../../ast/operation.ts";
import { registeredOp } from "../../../dialects/tf-registry.ts";
import { type BoundValue, boundValues } from "../../../dialects/tf-registry-binding.ts";
import { exampleOf, examplePair } from "../../example.ts";
import type { Finding } from "../../rule.ts";
import { describeBound } from "./describe.ts";
import { inEachGroup } from "./in-each-group.ts";

function sharesTypes(name: string): boolean {
  const facts = registeredOp(name);
  const typed = facts ? [...facts.inputs, ...facts.outputs].filter(({ typeAttribute }) => typeAttribute) : [];
  const isRepeated = ({ typeAttribute, countAttribute }: (typeof typed)[number]) =>
    (countAttribute !== undefined && countAttribute !== typeAttribute) ||
    typed.filter((other) => other.typeAttribute === typeAttribute).length > 1;
  return typed.some(isRepeated);
}

/** The values of a `list(type)` attribute pair up by position; those of a `type` attribute are all alike. */
function sharingKey({ argument: { typeAttribute, countAttribute }, position }: BoundValue): string | undefined {
  return typeAttribute !== undefined && typeAttribute === countAttribute
    ? `${typeAttribute}[${position}]`
    : typeAttribute;
}

function disagreement(op: Operation, key: string, first: BoundValue, other: BoundValue): Finding {
  const isOperand = "operand" in other.part;
  return {
    op,
    part: other.part,
    message: `${describeBound(other)} of ${op.name} has element type ${other.type}, but must have ${first.type} like ${describeBound(first)}`,
    label: `expected ${first.type}`,
    related: [{ op, part: first.part, message: `has element type ${first.type}` }],
    notes: [
      `both are of the op's type \`${key}\`: the verifier lets this through, and TensorFlow refuses the node when it builds the graph`,
    ],
    help: isOperand
      ? "convert one of them with tf.Cast"
      : `make the result ${first.type}, and convert it afterwards with tf.Cast`,
    cause: isOperand ? typeCauseOf(other.value) : undefined,
  };
}

export const sharedType = inEachGroup({
  name: "shared-type",
  severity: "error",
  verifier: false,
  runtime: true,
  local: true,
  summary: (subject) =>
    `The operands and results of ${subject} that share a type attribute must have one element type.`,
  why: "TensorFlow's op registry ties them to one attribute, such as `T`. The MLIR verifier checks this for a few ops only, so a mixed op verifies and then fails when it is exported or run.",
  examples: {
    op: examplePair(
      (element) => exampleOf("tf.ConcatV2", ["tensor<4xf32>", `tensor<4x${element}>`, "tensor<i32>"], "tensor<8xf32>"),
      "bf16",
      "f32",
    ),
    "all-reduce": examplePair(
      (element) =>
        exampleOf(
          "tf.XlaAllReduce",
          ["tensor<4xbf16>", "tensor<1x2xi32>"],
          `tensor<4x${element}>`,
          'reduce_op = "Max", mode = "CrossReplica"',
        ),
      "f32",
      "bf16",
    ),
    quant: examplePair(
      (element) =>
        exampleOf(
          "tf.QuantizeAndDequantizeV2",
          ["tensor<4xf32>", `tensor<${element}>`, "tensor<f32>"],
          "tensor<4xf32>",
        ),
      "f16",
      "f32",
    ),
  },
  ops: sharesTypes,
  check(op, { report }) {
    const firsts = new Map<string, BoundValue>();
    for (const bound of boundValues(op)) {
      const key = sharingKey(bound);
      if (key === undefined || bound.type === undefined) continue;
      const first = firsts.get(key);
      if (!first) firsts.set(key, bound);
      else if (first.type !== bound.type) return report(disagreement(op, key, first, bound));
    }
  },
});
