import { showType, showTypes } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { callablesOf } from "../checks/callees.ts";
import { loopExample } from "../checks/tf/examples.ts";
import type { Finding, Place } from "../finding.ts";
import { defineRule } from "../rule.ts";

const conditionMust = (op: OpView, at: Place, requirement: string, found: string): Finding => ({
  message: `the condition of ${op.name} must ${requirement}, but ${found}`,
  related: [{ at, message: found }],
  help: `make it ${requirement}`,
});

function returnsOneValue(op: OpView): Finding | undefined {
  const gives = callablesOf(op, "cond")[0]?.gives;
  if (!gives || gives.types.length === 1) return undefined;
  return conditionMust(op, gives.at, "return one value", `returns ${showTypes(gives.types)}`);
}

const isScalarBoolean = (type: Type): boolean =>
  type.kind === "tensor" && type.shape?.length === 0 && type.element.kind === "integer" && type.element.width === 1;

function yieldsFlagFirst(op: OpView): Finding | undefined {
  const { args = [], terminator } = op.region();
  if (terminator?.name !== "tf.Yield") return undefined;
  const [flag, ...forwarded] = terminator.operands;
  if (!flag || !(flag.type.kind === "unknown" || isScalarBoolean(flag.type))) {
    return conditionMust(
      op,
      terminator,
      "yield a tensor<i1> first",
      `yields ${flag ? showType(flag.type) : "nothing"}`,
    );
  }
  const forwardsAll =
    forwarded.length === args.length && forwarded.every((value, at) => !value.owner || value === args[at]?.value);
  if (forwarded.length === 0 || forwardsAll) return undefined;
  return conditionMust(op, terminator, "yield its own arguments or nothing after the flag", "yields other values");
}

export const loopCondition = defineRule({
  id: "op/loop-condition",
  severity: "error",
  stage: "verifier",
  summary: "The condition of a tf loop must give one truth value.",
  why: "TensorFlow's verifier wants one result of any type from the condition of tf.While. That of tf.WhileRegion must yield a tensor<i1>, and after it either nothing or all its arguments unchanged.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_ops_n_z.cc"],
  examples: { failing: loopExample("(tensor<i1>, tensor<i1>)", "f32"), passing: loopExample("tensor<i1>", "f32") },
  checks: { "tf.While": returnsOneValue, "tf.WhileRegion": yieldsFlagFirst },
});
