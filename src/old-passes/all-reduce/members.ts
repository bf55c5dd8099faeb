// What the rules on groups and instances share.
import { inDifferentBranches, mayNeverRun } from "../../analysis/branches.ts";
import { keyOperandsOf } from "../../analysis/collectives.ts";
import { joinsGroup, type Member, membersOf } from "../../analysis/group-members.ts";
import { enclosing } from "../../ast/navigation.ts";
import type { Module, Operation } from "../../ast/operation.ts";
import { append } from "../../collections/append.ts";
import { memoize } from "../../collections/memoize.ts";
import type { Finding, Place, Remark, RuleContext } from "../rule.ts";

export const KEY_NAMES = ["group_size", "group_key", "instance_key"] as const;

/** A key is an operand of some ops, and an attribute of others. */
export function placeOfKey(op: Operation, name: (typeof KEY_NAMES)[number]): Place {
  const key = keyOperandsOf(op)[KEY_NAMES.indexOf(name)];
  return { op, part: key ? { operand: op.operands.indexOf(key) } : { attribute: name } };
}

export const callRemarks = ({ call }: Member): Remark[] =>
  call ? [{ op: call, message: "with the keys that this call passes" }] : [];

/** Points at a member's call where both members are one op, since the calls are then what differs. */
export function pointAtBoth(
  later: Member,
  place: Place,
  earlier: Member,
  message: string,
): Place & { related: Remark[] } {
  if (later.op === earlier.op && later.call && earlier.call) {
    return {
      op: later.call,
      related: [
        { op: earlier.call, message },
        { op: later.op, message: "both calls run this op" },
      ],
    };
  }
  return { ...place, related: [{ op: earlier.op, message }, ...callRemarks(earlier), ...callRemarks(later)] };
}

export interface Conflict {
  readonly later: Member;
  readonly earlier: Member;
  readonly finding: Finding;
}

/** Members in different branches meet only if the program takes both, so their conflict is not certain. */
function findingOf({ later, earlier, finding }: Conflict): Finding {
  const [second, first] = [later.call ?? later.op, earlier.call ?? earlier.op];
  const note = inDifferentBranches(second, first)
    ? "the two are in different branches, so this shows only once both have been taken"
    : [later.op, earlier.op, second, first].some(mayNeverRun) &&
      "one of the two is in a branch that a constant condition may rule out";
  if (!note) return finding;
  return { ...finding, severity: "warning", notes: [...(finding.notes ?? []), note] };
}

/** The members of each module, in the order of the text. One with a bad size has its own finding. */
const membersByModule = memoize((module: Module): Member[][] => {
  const members = new Map<Operation | undefined, Member[]>();
  for (const op of module.ops) {
    if (op.status !== "read" || !joinsGroup(op.name)) continue;
    for (const member of membersOf(op)) {
      if ((member.groupSize ?? 1) > 0) append(members, enclosing(op, "builtin.module"), member);
    }
  }
  return [...members.values()];
});

/**
 * Makes a rule's `check` that holds members which must agree against each other. `keyOf` says which belong together;
 * `compare` gets each such set in the order of the text, and yields the members at fault.
 */
export function checkAgreement(
  keyOf: (member: Member) => string | number | undefined,
  compare: (members: readonly Member[]) => Iterable<Conflict>,
): (op: Operation, context: Pick<RuleContext, "module" | "report">) => void {
  const findingsIn = memoize((module: Module) => {
    const findings = new Map<Operation, Finding>();
    for (const members of membersByModule(module)) {
      const sets = new Map<string | number | undefined, Member[]>();
      for (const member of members) append(sets, keyOf(member), member);
      sets.delete(undefined);
      for (const set of sets.values()) {
        for (const conflict of set.length > 1 ? compare(set) : []) {
          if (!findings.has(conflict.later.op)) findings.set(conflict.later.op, findingOf(conflict));
        }
      }
    }
    return findings;
  });
  return (op, { module, report }) => {
    const finding = findingsIn(module).get(op);
    if (finding) report(finding);
  };
}
