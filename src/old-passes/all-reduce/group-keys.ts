import { mayNeverRun } from "../../analysis/branches.ts";
import { keyOperandsOf } from "../../analysis/collectives.ts";
import { joinsGroup, membersOf } from "../../analysis/group-members.ts";
import { shapeOf, showType } from "../../ast/type-queries.ts";
import { defineRule } from "../rule.ts";
import { reduceExample } from "./examples.ts";
import { callRemarks, KEY_NAMES, placeOfKey } from "./members.ts";

export const groupSize = defineRule({
  id: "all-reduce/group-size",
  severity: "error",
  verifier: false,
  summary: "A collective's group_size must be positive.",
  why: "The verifier does not look at the number, and TensorFlow's kernel refuses it when the op first runs. An op in a branch that a constant condition may rule out is left alone.",
  examples: { failing: reduceExample({ size: 0 }), passing: reduceExample({ size: 2 }) },
  ops: joinsGroup,
  check(op, { report }) {
    const member = membersOf(op).find((each) => each.groupSize !== undefined && each.groupSize <= 0);
    if (!member || mayNeverRun(op)) return;
    report({
      ...placeOfKey(op, "group_size"),
      message: `group_size of ${op.name} is ${member.groupSize}, but it must be at least 1`,
      label: `is ${member.groupSize}`,
      related: callRemarks(member),
      notes: ["the kernel refuses this when the op first runs"],
      help: "set group_size to the number of devices that take part, counting those of every worker",
    });
  },
});

const keyExample = (shape: string): string =>
  `func.func @step(%x: tensor<16xf32>, %size: tensor<${shape}i32>, %group: tensor<i32>, %instance: tensor<i32>) {
  %0 = "tf.CollectiveReduceV2"(%x, %size, %group, %instance) {merge_op = "Add", final_op = "Id"}
    : (tensor<16xf32>, tensor<${shape}i32>, tensor<i32>, tensor<i32>) -> tensor<16xf32>
  return
}`;

export const keyRank = defineRule({
  id: "all-reduce/key-rank",
  severity: "error",
  verifier: false,
  summary: "The group_size, group_key and instance_key operands of a collective must be scalars.",
  why: "The verifier takes a tensor of any rank. The kernel refuses all but rank 0, even a tensor of one element.",
  examples: { failing: keyExample("1x"), passing: keyExample("") },
  ops: joinsGroup,
  local: true,
  check(op, { report }) {
    const keys = keyOperandsOf(op);
    const at = keys.findIndex((key) => shapeOf(key?.type)?.length);
    const [key, name] = [keys[at], KEY_NAMES[at]];
    if (!key || !name) return;
    report({
      ...placeOfKey(op, name),
      message: `${name} of ${op.name} is ${showType(key.type)}, but it must be a scalar`,
      notes: ["the kernel refuses this when the op first runs"],
      help: `pass ${name} as a tensor<i32>`,
    });
  },
});
