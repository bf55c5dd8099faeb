import { mayNeverRun } from "../../analysis/branches.ts";
import { GROUP_JOINERS, membersOf } from "../../analysis/group-members.ts";
import { reduceExample } from "../checks/collectives/examples.ts";
import { callOf, keyOf } from "../checks/collectives/keys.ts";
import { forOps } from "../checks/combine.ts";
import { defineRule } from "../rule.ts";

export const groupSize = defineRule({
  id: "all-reduce/group-size",
  severity: "error",
  stage: "runtime",
  summary: "A collective's group_size must be positive.",
  why: "The verifier does not look at the number, and TensorFlow's kernel refuses it when the op first runs. An op in a branch that a constant condition may rule out is left alone.",
  references: ["tensorflow:tensorflow/core/kernels/collective_ops.cc"],
  examples: { failing: reduceExample({ size: 0 }), passing: reduceExample({ size: 2 }) },
  checks: forOps(GROUP_JOINERS, (op) => {
    const member = membersOf(op.node).find(({ groupSize = 1 }) => groupSize <= 0);
    if (!member || mayNeverRun(op.node)) return undefined;
    return {
      at: keyOf(op, "group_size"),
      message: `group_size of ${op.name} is ${member.groupSize}, but it must be at least 1`,
      label: `is ${member.groupSize}`,

      related: callOf(member),
      notes: ["the kernel refuses this when the op first runs"],
      help: "set group_size to the number of devices that take part, counting those of every worker",
    };
  }),
});
