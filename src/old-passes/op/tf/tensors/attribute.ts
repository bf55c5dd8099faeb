import { dataTypeOf, isResource } from "../../../../ast/type-queries.ts";
import { counted } from "../../../../diagnostics/wording.ts";
import { exampleOf } from "../../../example.ts";
import { defineRule } from "../../../rule.ts";
import type { OpView } from "../../op-view.ts";
import { showNumbers } from "../../sizes.ts";
import { type Check, checksByOp, when } from "./checks.ts";

const lengthIs =
  (attribute: string, reason: string, expectedOf: (view: OpView) => number | undefined): Check =>
  (view) => {
    const [expected, found] = [expectedOf(view), view.length(attribute)];
    if (expected === undefined || found === undefined || expected === found) return undefined;
    const requirement = `must have ${counted(expected, "item")}`;
    return view.attributeFault(attribute, requirement, `give it ${reason}`, `has ${found}`);
  };

const itemsAtLeast =
  (attribute: string, least: number): Check =>
  (view) => {
    const low = view.integers(attribute)?.find((item) => item < least);
    if (low === undefined) return undefined;
    const help = `replace ${low} with ${least} or more`;
    return view.attributeFault(attribute, `must hold no number below ${least}`, help, `holds ${low}`);
  };

const window = (rank: number): Check[] =>
  ["strides", "dilations"].flatMap((attribute) => [
    lengthIs(attribute, "one number for each dimension, batch and channels included", () => rank),
    itemsAtLeast(attribute, 1),
  ]);

const hasPaddings: Check = ({ op }) =>
  op.attributes.has("explicit_paddings")
    ? undefined
    : {
        op,
        part: { attribute: "padding" },
        message: `${op.name} must have the attribute \`explicit_paddings\` when its padding is "EXPLICIT"`,
        help: 'add two numbers for each dimension, or use "SAME" or "VALID"',
      };

const explicitPadding = when(
  (view) => view.string("padding") === "EXPLICIT",
  hasPaddings,
  lengthIs("explicit_paddings", "the padding before and after each dimension", () => 8),
  itemsAtLeast("explicit_paddings", 0),
);

const oneEllipsis: Check = (view) => {
  const mask = view.integer("ellipsis_mask") ?? 0;
  if ((mask & (mask - 1)) === 0) return undefined;
  return view.attributeFault("ellipsis_mask", "must have at most one bit set", "keep one ellipsis", `is ${mask}`);
};

const ascending =
  (attribute: string): Check =>
  (view) => {
    const items = view.integers(attribute) ?? [];
    if (items.every((item, at) => item > (items[at - 1] ?? Number.NEGATIVE_INFINITY))) return undefined;
    const help = "sort it, and list no number twice";
    return view.attributeFault(attribute, "must be in ascending order", help, `is ${showNumbers(items)}`);
  };

function resourceCount(view: OpView): number | undefined {
  const elements = view.all("args").map(dataTypeOf);
  if (elements.includes(undefined)) return undefined;
  return elements.filter(isResource).length;
}

const reducedAxesFit: Check = (view) => {
  const [rank, found] = [view.get("inputs").staticShape?.length, view.length("dimensions_to_reduce")];
  if (rank === undefined || found === undefined || found <= rank) return undefined;
  const requirement = `must have at most ${counted(rank, "item")}`;
  return view.attributeFault("dimensions_to_reduce", requirement, "list each axis at most once", `has ${found}`);
};

const convolution = (strides: string) =>
  exampleOf(
    "tf.Conv2D",
    ["tensor<1x8x8x3xf32>", "tensor<3x3x3x16xf32>"],
    "tensor<1x4x4x16xf32>",
    `padding = "SAME", strides = ${strides}`,
  );

export const tfAttribute = defineRule({
  id: "op/tf-attribute",
  severity: "error",
  verifier: true,
  local: true,
  summary: "The lists and masks among a tf op's attributes must have the length and the values that the op needs.",
  why: "TensorFlow's verifier rejects strides, paddings, masks and index lists that do not fit the op, although they are attributes of the right kind.",
  examples: { failing: convolution("[2, 2]"), passing: convolution("[1, 2, 2, 1]") },
  ...checksByOp({
    Conv2D: [explicitPadding, ...window(4)],
    Conv2DBackpropInput: window(4),
    Conv3D: window(5),
    IfrtCall: [itemsAtLeast("variable_arg_indices", 0), ascending("variable_arg_indices")],
    "StridedSlice StridedSliceGrad": [oneEllipsis],
    TPUExecuteAndUpdateVariables: [
      lengthIs("device_var_reads_indices", "one index for each resource operand", resourceCount),
      itemsAtLeast("device_var_reads_indices", 0),
      lengthIs("device_var_updates_indices", "one index for each resource operand", resourceCount),
      itemsAtLeast("device_var_updates_indices", -1),
    ],
    XlaVariadicReduceV2: [reducedAxesFit],
    _TfrtGetResource: ["shared_name", "container"].map((attribute) =>
      lengthIs(attribute, "one name for each item of `indices`", (view) => view.length("indices")),
    ),
  }),
});
