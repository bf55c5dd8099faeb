import { showNumbers } from "../../ast/sizes.ts";
import { dataTypeOf, isResource } from "../../ast/type-queries.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { Part } from "../../dialects/part.ts";
import { firstFinding, forOps } from "../checks/combine.ts";
import { hasLength, noneBelow } from "../checks/numbers.ts";
import { unmet } from "../checks/requirement.ts";
import { TF_VERIFIERS } from "../checks/tf/ops.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

function hasItems(list: Part, wanted: number | undefined, reason: string) {
  return list.items && hasLength(list, wanted, reason, list.items.length);
}

const windowOfRank =
  (rank: number): Check =>
  (op) =>
    firstFinding(
      [op.attribute("strides"), op.attribute("dilations")],
      (list) => hasItems(list, rank, "one for each axis, batch and channels included") ?? noneBelow(list, 1),
    );

const explicitPadding: Check = (op) => {
  const [padding, amounts] = [op.attribute("padding"), op.attribute("explicit_paddings")];
  if (padding.string !== "EXPLICIT") return undefined;
  if (amounts.exists) return hasItems(amounts, 8, "the padding before and after each axis") ?? noneBelow(amounts, 0);
  const message = `${op.name} must have the attribute \`explicit_paddings\` when its padding is "EXPLICIT"`;
  return { at: padding, message, help: 'add two numbers for each axis, or use "SAME" or "VALID"' };
};

const oneEllipsis: Check = (op) => {
  const mask = op.attribute("ellipsis_mask");
  const bits = mask.integer ?? 0;
  return bits & (bits - 1)
    ? unmet(mask, "must have at most one bit set", "keep one ellipsis", `is ${bits}`)
    : undefined;
};

const variableIndicesAscend: Check = (op) => {
  const list = op.attribute("variable_arg_indices");
  const indices = list.numbers ?? [];
  const negative = noneBelow(list, 0);
  if (negative || indices.every((index, at) => index > (indices[at - 1] ?? -1))) return negative;
  return unmet(list, "must be in ascending order", "sort it, and list no number twice", `is ${showNumbers(indices)}`);
};

const indexPerResource =
  (name: string, least: number): Check =>
  (op) => {
    const [list, elements] = [op.attribute(name), op.values("args").map(dataTypeOf)];
    const resources =
      op.fitsDefinition && !elements.includes(undefined) ? elements.filter(isResource).length : undefined;
    return hasItems(list, resources, "one for each resource operand") ?? noneBelow(list, least);
  };

const reducedAxesFit: Check = (op) => {
  const axes = op.attribute("dimensions_to_reduce");
  const [rank, found] = [op.operand("inputs").staticShape?.length, axes.items?.length];
  if (rank === undefined || found === undefined || found <= rank) return undefined;
  return unmet(
    axes,
    `must have at most ${counted(rank, "entry", "entries")}`,
    "list each axis at most once",
    `has ${found}`,
  );
};

const namePerIndex =
  (name: string): Check =>
  (op) =>
    hasItems(op.attribute(name), op.attribute("indices").items?.length, "one for each of `indices`");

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
  stage: "verifier",
  summary: "The lists and masks among a tf op's attributes must have the length and the values that the op needs.",
  why: "TensorFlow's verifier rejects strides, paddings, masks and index lists that do not fit the op, although they are attributes of the right kind.",
  references: TF_VERIFIERS,
  examples: examplePair(convolution, "[2, 2]", "[1, 2, 2, 1]"),
  checks: {
    "tf.Conv2D": [explicitPadding, windowOfRank(4)],
    "tf.Conv2DBackpropInput": windowOfRank(4),
    "tf.Conv3D": windowOfRank(5),
    "tf.IfrtCall": variableIndicesAscend,
    ...forOps(["tf.StridedSlice", "tf.StridedSliceGrad"], oneEllipsis),
    "tf.TPUExecuteAndUpdateVariables": [
      indexPerResource("device_var_reads_indices", 0),
      indexPerResource("device_var_updates_indices", -1),
    ],
    "tf.XlaVariadicReduceV2": reducedAxesFit,
    "tf._TfrtGetResource": [namePerIndex("shared_name"), namePerIndex("container")],
  },
});
