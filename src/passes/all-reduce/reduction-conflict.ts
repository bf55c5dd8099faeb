import { collectiveOf } from "../../analysis/collectives.ts";
import { GROUP_JOINERS, instanceOf, type Member } from "../../analysis/group-members.ts";
import { asString } from "../../ast/attribute-queries.ts";
import { type Conflict, membersAgree } from "../checks/collectives/agreement.ts";
import { reduceExample } from "../checks/collectives/examples.ts";
import { forOps } from "../checks/combine.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

function attributeConflict(later: Member, earlier: Member, attribute: string): Conflict | undefined {
  const [found, wanted] = [later, earlier].map(({ op }) => asString(op.attributes.get(attribute)));
  if (found === undefined || wanted === undefined || found === wanted) return undefined;
  return {
    later,
    earlier,
    partOf: (op) => op.attribute(attribute),
    earlierLabel: `this member has ${attribute} "${wanted}"`,
    message: `${later.op.name} has ${attribute} "${found}", but another member of ${instanceOf(later)} has "${wanted}"`,
    notes: ["nothing fails: each device reduces a part of the tensor in its own way, and the result is a mix of both"],
    help: `use one ${attribute} on every device, or another instance_key if these are separate collectives`,
  };
}

/** Keys may be reused with another reduction, so the nth run on one device meets the nth on the others. */
function* reductionConflicts(members: readonly Member[]): Iterable<Conflict> {
  const runsByDevice = new Map<string, number>();
  const firstOfRun: Member[] = [];
  for (const member of members) {
    if (member.device === undefined || !collectiveOf(member.op)?.reduction) continue;
    const run = runsByDevice.get(member.device) ?? 0;
    runsByDevice.set(member.device, run + 1);
    const first = firstOfRun[run] ?? member;
    firstOfRun[run] = first;

    const conflict = attributeConflict(member, first, "merge_op") ?? attributeConflict(member, first, "final_op");
    if (conflict) yield conflict;
  }
}

export const reductionConflict = defineRule({
  id: "all-reduce/reduction-conflict",
  severity: "warning",
  stage: "runtime",
  summary: "The members of an instance on different devices should agree in merge_op and final_op.",
  why: "TensorFlow never compares them. Each device reduces a part of the tensor in its own way: with Add on one device and Mul on another, 2 and 5 give a mix of 7s and 10s. All members may reuse the keys later with another reduction.",
  references: ["tensorflow:tensorflow/core/common_runtime/ring_reducer.cc"],
  examples: examplePair((merge) => reduceExample({ merge }, { merge: "Mul" }), "Add", "Mul"),
  checks: forOps(GROUP_JOINERS, membersAgree(instanceOf, reductionConflicts)),
});
