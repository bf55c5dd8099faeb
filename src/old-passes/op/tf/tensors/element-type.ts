import { elementOf, isResource, sameType, showType, withoutRef } from "../../../../ast/type-queries.ts";
import type { Type } from "../../../../ast/types.ts";
import type { OpFacts } from "../../../../dialects/table.ts";
import { castCompatible } from "../../../../dialects/tf-compatibility.ts";
import { exampleOf, examplePair } from "../../../example.ts";
import { firstFault } from "../../../first-fault.ts";
import { defineRule, type Finding } from "../../../rule.ts";
import type { Tensor } from "../../op-view.ts";
import { type Check, checksByOp, isRanked, when } from "./checks.ts";

const READ_REF = "read the ref with tf.Identity first, and use no ref on this op";

function unlike(tensor: Tensor, model: Tensor): Finding | undefined {
  const [found, expected] = [elementOf(tensor.type), elementOf(model.type)];
  if (castCompatible(expected, found)) return undefined;
  const onlyRef = sameType(withoutRef(found), withoutRef(expected));
  const help = onlyRef ? READ_REF : `make it ${showType(expected)}, and convert with tf.Cast before or after the op`;
  const requirement = `must have element type ${showType(expected)} like ${model.label}`;
  return tensor.fault(requirement, help, `has ${showType(found)}`);
}

const like =
  (name: string, model: string): Check =>
  (view) => {
    const first = view.get(model);
    return firstFault(view.all(name), (tensor) => unlike(tensor, first));
  };

const forbid =
  (name: string, what: string, help: string, matches: (element: Type) => boolean): Check =>
  (view) =>
    firstFault(view.all(name), (tensor) =>
      matches(elementOf(tensor.type)) ? tensor.fault(`must not be ${what}`, help) : undefined,
    );

const noResource = (name: string): Check => forbid(name, "a resource", "pass the variable's value", isResource);

const rankedIsNoRef = (name: string): Check =>
  when(
    isRanked(name),
    forbid(name, "a ref", READ_REF, ({ kind }) => kind === "tf-ref"),
  );

/** Of operands that differ by a ref, inference goes by the last that is ranked, or else by the first. */
const RESULT_LIKE_OPERANDS: readonly Check[] = [
  (view) => {
    const operands = view.each("operand");
    const model = operands.findLast(({ shape }) => shape) ?? operands[0];
    return model && firstFault(view.each("result"), (result) => unlike(result, model));
  },
];

const infersFromOperands = ({ traits }: OpFacts): boolean =>
  traits.includes("InferTypeOpInterface") && traits.includes("SameOperandsAndResultTypeResolveRef");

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
  verifier: true,
  local: true,
  summary: "A value of a tf op whose type follows from another's must have that one's element type.",
  why: "TensorFlow's verifier infers these types, or compares them in C++. No such op widens or narrows its result, or adds or drops a ref.",
  examples: examplePair(convolution, "f32", "bf16"),
  ...checksByOp(
    {
      "Conv2D Conv3D XlaSetDynamicDimensionSize": [like("output", "input")],
      FusedBatchNorm: ["x", "scale", "offset", "mean", "variance"].map(rankedIsNoRef),
      IfrtCall: [noResource("args"), noResource("results")],
      Reshape: [when(isRanked("output"), like("output", "tensor"))],
      Select: [like("else_value", "then_value")],
      "Shape ShapeN VariableShape": [rankedIsNoRef("output")],
      SoftmaxCrossEntropyWithLogits: [like("labels", "features")],
      XlaBroadcastHelper: [like("lhs_output", "lhs"), like("rhs_output", "rhs")],
      XlaVariadicReduce: [like("input", "input")],
    },
    (facts) => (infersFromOperands(facts) ? RESULT_LIKE_OPERANDS : undefined),
  ),
});
