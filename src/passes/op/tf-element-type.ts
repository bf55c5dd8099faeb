import { elementOf, isResource, sameType, showType, withoutRef } from "../../ast/type-queries.ts";
import type { Part } from "../../dialects/part.ts";
import { castCompatible } from "../../dialects/tf-compatibility.ts";
import { firstFinding, forOps, when } from "../checks/combine.ts";
import { givingElement } from "../checks/fixes.ts";
import { unmet } from "../checks/requirement.ts";
import { ifCastable } from "../checks/tf/cast.ts";
import { isRanked, TF_VERIFIERS } from "../checks/tf/ops.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const READ_REF = "read the ref with tf.Identity first, and use no ref on this op";

function hasElementOf(part: Part, model: Part | undefined) {
  const [found, expected] = [part.element, model?.element];
  if (!found || !expected || castCompatible(expected, found)) return undefined;
  const onlyRef = sameType(withoutRef(found), withoutRef(expected));
  const cast = ifCastable([found.text, expected.text], ", and convert with tf.Cast before or after the op");
  const help = onlyRef ? READ_REF : `make it ${showType(expected)}${cast}`;
  const requirement = `must have element type ${showType(expected)} like ${model?.name}`;
  return { ...unmet(part, requirement, help, `has ${showType(found)}`), fix: givingElement(part, expected) };
}

const like =
  (name: string, model: string): Check =>
  (op) => {
    const first = op.part(model);
    return firstFinding(op.values(name), (part) => hasElementOf(part, first));
  };

const noResource: Check = (op) => {
  const resource = [...op.values("args"), ...op.values("results")].find(({ type }) => isResource(elementOf(type)));
  return resource && unmet(resource, "must not be a resource", "pass the variable's value");
};

/** The verifier looks for a ref only in a ranked tensor. */
const noRef = (name: string): Check =>
  when(isRanked(name), (op) => {
    const ref = op.values(name).find(({ element }) => element?.kind === "tf-ref");
    return ref && unmet(ref, "must not be a ref", READ_REF);
  });

/** Where operands differ by a ref, TensorFlow infers the result from the last ranked one, or else from the first. */
const resultsLikeOperands: Check = ({ operands, results }) => {
  const model = operands.findLast(({ shape }) => shape) ?? operands[0];
  return firstFinding(results, (result) => hasElementOf(result, model));
};

const INFERRING_TRAITS = ["InferTypeOpInterface", "SameOperandsAndResultTypeResolveRef"] as const;

const OWN_CHECKS: Readonly<Record<string, Check | readonly Check[]>> = {
  ...forOps(["tf.Conv2D", "tf.Conv3D", "tf.XlaSetDynamicDimensionSize"], like("output", "input")),
  "tf.FusedBatchNorm": ["x", "scale", "offset", "mean", "variance"].map(noRef),
  "tf.IfrtCall": noResource,
  "tf.Reshape": when(isRanked("output"), like("output", "tensor")),
  "tf.Select": like("else_value", "then_value"),
  ...forOps(["tf.Shape", "tf.ShapeN", "tf.VariableShape"], noRef("output")),
  "tf.SoftmaxCrossEntropyWithLogits": like("labels", "features"),
  "tf.XlaBroadcastHelper": [like("lhs_output", "lhs"), like("rhs_output", "rhs")],
  "tf.XlaVariadicReduce": like("input", "input"),
};

const convolution = (element: string) =>
  exampleOf(
    "tf.Conv2D",
    ["tensor<1x8x8x3xbf16>", "tensor<1x1x3x4xbf16>"],
    `tensor<1x8x8x4x${element}>`,
    'padding = "SAME", strides = [1, 1, 1, 1]',
  );

export const tfElementType = defineRule({
  id: "op/tf-element-type",
  severity: "error",
  stage: "verifier",
  summary: "Where a tf op takes one value's type from another, both must have the same element type.",
  why: "TensorFlow's verifier infers these types, or compares them in C++. No such op widens or narrows its result, or adds or drops a ref.",
  references: [...TF_VERIFIERS, "tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_traits.h"],
  examples: examplePair(convolution, "f32", "bf16"),
  checks(name, dialects) {
    if (!name.startsWith("tf.")) return undefined;
    const infers = INFERRING_TRAITS.every((trait) => dialects.op(name)?.traits.includes(trait));
    return OWN_CHECKS[name] ?? (infers ? resultsLikeOperands : undefined);
  },
});
