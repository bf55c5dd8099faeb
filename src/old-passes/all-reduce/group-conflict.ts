import { joinsGroup, type Member } from "../../analysis/group-members.ts";
import { defineRule, type Finding } from "../rule.ts";
import { reduceExample } from "./examples.ts";
import { checkAgreement, placeOfKey, pointAtBoth } from "./members.ts";

function conflict(later: Member, first: Member): Finding {
  const { op, groupKey, groupSize } = later;
  return {
    ...pointAtBoth(later, placeOfKey(op, "group_size"), first, `group ${groupKey} has size ${first.groupSize} here`),
    message: `${op.name} gives group_key ${groupKey} a group_size of ${groupSize}, but an earlier op gives it ${first.groupSize}`,
    label: `size ${groupSize}`,
    notes: ["TensorFlow keeps a group for the life of the process, and on a mismatch aborts all of its collectives"],
    help: `use group_size ${first.groupSize} here too, or give this group of ${groupSize} a group_key of its own`,
  };
}

export const groupConflict = defineRule({
  id: "all-reduce/group-conflict",
  severity: "error",
  verifier: false,
  summary: "All collectives with one group_key must have one group_size.",
  why:
    "The verifier sees one op at a time. At run time the first op fixes the group's size, and an op with another size " +
    "fails, even in another instance or a later step. That aborts every collective of the process.",
  examples: {
    failing: reduceExample({ size: 2 }, { size: 3, instance: 8 }),
    passing: reduceExample({ size: 2 }, { size: 2, instance: 8 }),
  },
  ops: joinsGroup,
  check: checkAgreement(
    ({ groupKey, groupSize }) => (groupSize === undefined ? undefined : groupKey),
    ([first, ...rest]) =>
      rest.flatMap((later) =>
        first && later.groupSize !== first.groupSize
          ? [{ later, earlier: first, finding: conflict(later, first) }]
          : [],
      ),
  ),
});
