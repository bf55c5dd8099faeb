import type { OpView } from "../../dialects/op-view.ts";
import { axisExists } from "../checks/axis.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const packAlong = (axis: string) =>
  exampleOf(
    "tfl.pack",
    ["tensor<3xf32>", "tensor<3xf32>"],
    "tensor<2x3xf32>",
    `axis = ${axis} : i32, values_count = 2 : i32`,
  );

/** The verifier reads `split_dim` only where it is a single number. */
function splitAxis(op: OpView) {
  const axis = op.operand("split_dim");
  return axis.numbers?.length === 1 ? axisExists(axis, op.operand("value").rank) : undefined;
}

export const tflAxis = defineRule({
  id: "op/tfl-axis",
  severity: "error",
  stage: "verifier",
  summary: "The axis of a TFLite op must exist in its tensor.",
  why: "A tensor of rank N has the axes -N to N - 1, where a negative one counts from the back. TFLite's verifier rejects any other.",
  references: ["litert:tflite/converter/ir/tfl_ops.cc"],
  examples: examplePair(packAlong, "2", "-2"),
  checks: {
    "tfl.concatenation": (op) => axisExists(op.attribute("axis"), op.result("output").rank),
    "tfl.pack": (op) => {
      const { rank } = op.operand("values");
      return axisExists(op.attribute("axis"), rank === undefined ? undefined : rank + 1);
    },
    "tfl.split": splitAxis,
    "tfl.split_v": splitAxis,
    "tfl.transpose": (op) => {
      const [input, perm] = [op.operand("input"), op.operand("perm")];
      // A permutation of the wrong length was written for another rank, which op/tfl-operand-shape reports.
      const hasWrongLength = input.staticShape && perm.staticShape && perm.count !== input.rank;
      return hasWrongLength ? undefined : axisExists(perm, input.rank);
    },
    "tfl.unpack": (op) => axisExists(op.attribute("axis"), op.operand("input").rank),
  },
});
