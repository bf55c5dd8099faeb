import { GROUP_JOINERS, type Member } from "../../analysis/group-members.ts";
import { type Conflict, membersAgree } from "../checks/collectives/agreement.ts";
import { reduceExample } from "../checks/collectives/examples.ts";
import { keyOf } from "../checks/collectives/keys.ts";
import { forOps } from "../checks/combine.ts";
import { defineRule } from "../rule.ts";

const sizeConflict = (later: Member, earlier: Member): Conflict => ({
  later,
  earlier,
  partOf: (op) => keyOf(op, "group_size"),
  earlierLabel: `group ${later.groupKey} has size ${earlier.groupSize} here`,
  message: `${later.op.name} gives group_key ${later.groupKey} a group_size of ${later.groupSize}, but an earlier op gives it ${earlier.groupSize}`,
  label: `size ${later.groupSize}`,
  notes: ["TensorFlow keeps a group for the life of the process, and on a mismatch aborts all of its collectives"],
  help: `use group_size ${earlier.groupSize} here too, or give this group of ${later.groupSize} a group_key of its own`,
});

const sizesAgree = membersAgree(
  ({ groupKey, groupSize }) => (groupSize === undefined ? undefined : groupKey),
  ([first, ...rest]) =>
    rest.filter(({ groupSize }) => groupSize !== first.groupSize).map((later) => sizeConflict(later, first)),
);

export const groupConflict = defineRule({
  id: "all-reduce/group-conflict",
  severity: "error",
  stage: "runtime",
  summary: "All collectives with one group_key must have one group_size.",
  why: "The verifier sees one op at a time. At run time the first op fixes the group's size, and an op with another size fails, even in another instance or a later step. That aborts every collective of the process.",
  references: ["tensorflow:tensorflow/core/common_runtime/collective_param_resolver_local.cc"],
  examples: {
    failing: reduceExample({ size: 2 }, { size: 3, instance: 8 }),
    passing: reduceExample({ size: 2 }, { size: 2, instance: 8 }),
  },

  checks: forOps(GROUP_JOINERS, sizesAgree),
});
