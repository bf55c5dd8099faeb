import { product } from "../../../../ast/numbers.ts";
import { DYNAMIC } from "../../../../ast/types.ts";
import { counted } from "../../../../diagnostics/wording.ts";
import { exampleOf } from "../../../example.ts";
import { defineRule, type Finding } from "../../../rule.ts";
import type { OpView } from "../../op-view.ts";
import { type Check, checksByOp, when } from "./checks.ts";

function countFault(view: OpView, name: string, requirement: string): Finding {
  const found = view.all(name).length;
  return {
    op: view.op,
    message: `${view.op.name} must have ${requirement}, but has ${found}`,
    label: `${counted(found, "value")} in \`${name}\``,
    help: `add values to \`${name}\` or remove some, so that it has ${requirement}`,
  };
}

const between =
  (name: string, least: number, most = Number.POSITIVE_INFINITY): Check =>
  (view) => {
    const found = view.all(name).length;
    if (found >= least && found <= most) return undefined;
    const bound = found < least ? `at least ${counted(least, "value")}` : `at most ${counted(most, "value")}`;
    return countFault(view, name, `${bound} in \`${name}\``);
  };

const countIs =
  (name: string, reason: string, expectedOf: (view: OpView) => number | undefined): Check =>
  (view) => {
    const expected = expectedOf(view) ?? DYNAMIC;
    if (expected === DYNAMIC || expected === view.all(name).length) return undefined;
    return countFault(view, name, `${counted(expected, "value")} in \`${name}\` (${reason})`);
  };

const oneForEach = (name: string, other: string): Check =>
  countIs(name, `one for each in \`${other}\``, (view) => view.all(other).length);

function partitionCount(view: OpView): number | undefined {
  const dimensions = view.integers("partition_dims");
  return dimensions?.length ? product(dimensions) : undefined;
}

function unpackedSize(view: OpView): number | undefined {
  const axis = view.integer("axis", 0);
  return axis === undefined ? undefined : view.get("value").size(axis);
}

export const tfValueCount = defineRule({
  id: "op/tf-value-count",
  severity: "error",
  verifier: true,
  summary: "A list of operands or results of a tf op must be as long as the rest of the op implies.",
  why: "TensorFlow's verifier rejects lists that do not pair up, such as the results of tf.Unpack and the size of the axis that it unpacks.",
  examples: {
    failing: exampleOf("tf.Unpack", ["tensor<2x4xf32>"], "tensor<4xf32>"),
    passing: exampleOf("tf.Unpack", ["tensor<1x4xf32>"], "tensor<4xf32>"),
  },
  ...checksByOp({
    ConcatOffset: [between("shape", 2), oneForEach("offset", "shape")],
    DynamicStitch: [between("indices", 1)],
    Einsum: [between("inputs", 1, 2)],
    ParseExampleV2: [
      oneForEach("dense_values", "dense_defaults"),
      countIs("sparse_values", "the value of `num_sparse`", (view) => view.integer("num_sparse")),
      oneForEach("sparse_indices", "sparse_values"),
      oneForEach("sparse_shapes", "sparse_values"),
      oneForEach("ragged_row_splits", "ragged_values"),
    ],
    PwStreamResults: [countIs("args", "one for each in `names`", (view) => view.length("names"))],
    ShapeN: [oneForEach("output", "input")],
    SplitV: [countIs("output", "one for each in `size_splits`", (view) => view.get("size_splits").size(0))],
    TPUPartitionedInputV2: [
      when((view) => view.flag("is_packed", false), between("inputs", 1, 1)),
      when(
        (view) => view.flag("is_packed", false) === false,
        countIs("inputs", "one for each partition", partitionCount),
      ),
    ],
    Unpack: [countIs("output", "the size of the unpacked axis", unpackedSize)],
    XlaVariadicReduce: [between("input", 1)],
    XlaVariadicReduceV2: [between("inputs", 1), oneForEach("init_values", "inputs")],
  }),
});
