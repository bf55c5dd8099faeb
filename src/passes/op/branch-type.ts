import type { OpView } from "../../dialects/op-view.ts";
import { firstFinding } from "../checks/combine.ts";
import { branchesFit, castMismatch, yieldingRegion } from "../checks/tf/control-flow.ts";
import { resultList } from "../checks/type-lists.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const regionsYieldResults = (op: OpView, nameOf: (region: number) => string) => {
  const results = resultList(op);
  return firstFinding(op.node.regions, (_, at) => castMismatch(op, results, yieldingRegion(op, at, nameOf(at)).gives));
};

const branching = (element: string) => `func.func private @keep(tensor<4xf32>) -> tensor<4xf32>
func.func private @other(tensor<4xf32>) -> tensor<4x${element}>
${exampleOf("tf.If", ["tensor<i1>", "tensor<4xf32>"], "tensor<4xf32>", "then_branch = @keep, else_branch = @other, is_stateless = true")}`;

export const branchType = defineRule({
  id: "op/branch-type",
  severity: "error",
  stage: "verifier",
  summary: "Every branch of a tf conditional must take its inputs and give its results.",
  why: "TensorFlow's verifier wants the types of tf.If, tf.Case and their region forms to be cast compatible with those of each branch: shapes may be less precise, but the element types must be the same.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_ops_a_m.cc"],
  examples: examplePair(branching, "bf16", "f32"),
  checks: {
    "tf.Case": (op) => branchesFit(op, "branches"),
    "tf.CaseRegion": (op) =>
      op.regionCount === 0
        ? { message: `${op.name} must have at least one branch`, help: "add a region that yields its results" }
        : regionsYieldResults(op, (at) => `branch #${at}`),
    "tf.If": (op) => branchesFit(op, "then_branch", "else_branch"),
    "tf.IfRegion": (op) => regionsYieldResults(op, (at) => (at === 0 ? "the `then` region" : "the `else` region")),
  },
});
