import { product } from "../../ast/numbers.ts";
import { DYNAMIC } from "../../ast/types.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { when } from "../checks/combine.ts";
import { TF_VERIFIERS } from "../checks/tf/ops.ts";
import { exampleOf, examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { type Check, defineRule } from "../rule.ts";

function wrongCount(op: OpView, name: string, wanted: string): Finding | undefined {
  // Where the values cannot be shared out among the op's lists, no list has a length.
  if (!op.fitsDefinition) return undefined;
  const found = op.values(name).length;
  return {
    message: `${op.name} must have ${wanted}, but has ${found}`,
    label: `${counted(found, "value")} in \`${name}\``,
    help: `add values to \`${name}\` or remove some, so that it has ${wanted}`,
  };
}

const between =
  (name: string, least: number, most = Number.POSITIVE_INFINITY): Check =>
  (op) => {
    const found = op.values(name).length;
    if (found >= least && found <= most) return undefined;
    const bound = found < least ? `at least ${counted(least, "value")}` : `at most ${counted(most, "value")}`;
    return wrongCount(op, name, `${bound} in \`${name}\``);
  };

const countIs =
  (name: string, reason: string, countOf: (op: OpView) => number | undefined): Check =>
  (op) => {
    const wanted = countOf(op) ?? DYNAMIC;
    if (wanted === DYNAMIC || wanted === op.values(name).length) return undefined;
    return wrongCount(op, name, `${counted(wanted, "value")} in \`${name}\` (${reason})`);
  };

const oneForEach = (name: string, other: string) =>
  countIs(name, `one for each in \`${other}\``, (op) => op.values(other).length);

const isPacked = (op: OpView) => op.attribute("is_packed").flagOr(false);

function partitionCount(op: OpView): number | undefined {
  const sizes = op.attribute("partition_dims").numbers;
  return isPacked(op) === false && sizes?.length ? product(sizes) : undefined;
}

function unpackedSize(op: OpView): number | undefined {
  const axis = op.attribute("axis").integerOr(0);
  return axis === undefined ? undefined : op.operand("value").size(axis);
}

const unpack = (input: string) => exampleOf("tf.Unpack", [input], "tensor<4xf32>");

export const tfValueCount = defineRule({
  id: "op/tf-value-count",
  severity: "error",
  stage: "verifier",
  summary: "A list of operands or results of a tf op must be as long as the rest of the op implies.",
  why: "TensorFlow's verifier rejects lists that do not pair up, such as the results of tf.Unpack and the size of the axis that it unpacks.",
  references: TF_VERIFIERS,
  examples: examplePair(unpack, "tensor<2x4xf32>", "tensor<1x4xf32>"),
  checks: {
    "tf.ConcatOffset": [between("shape", 2), oneForEach("offset", "shape")],
    "tf.DynamicStitch": between("indices", 1),
    "tf.Einsum": between("inputs", 1, 2),
    "tf.ParseExampleV2": [
      oneForEach("dense_values", "dense_defaults"),
      countIs("sparse_values", "the value of `num_sparse`", (op) => op.attribute("num_sparse").integer),
      oneForEach("sparse_indices", "sparse_values"),
      oneForEach("sparse_shapes", "sparse_values"),
      oneForEach("ragged_row_splits", "ragged_values"),
    ],
    "tf.PwStreamResults": countIs("args", "one for each in `names`", (op) => op.attribute("names").items?.length),
    "tf.ShapeN": oneForEach("output", "input"),
    "tf.SplitV": countIs("output", "one for each in `size_splits`", (op) => op.operand("size_splits").size(0)),
    "tf.TPUPartitionedInputV2": [
      when(isPacked, between("inputs", 1, 1)),
      countIs("inputs", "one for each partition", partitionCount),
    ],
    "tf.Unpack": countIs("output", "the size of the unpacked axis", unpackedSize),
    "tf.XlaVariadicReduce": between("input", 1),
    "tf.XlaVariadicReduceV2": [between("inputs", 1), oneForEach("init_values", "inputs")],
  },
});
