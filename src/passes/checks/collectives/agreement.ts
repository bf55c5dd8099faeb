// Compares the collectives that meet at run time, and must agree.

import { inDifferentBranches, mayNeverRun } from "../../../analysis/branches.ts";
import { type Member, membersByModule } from "../../../analysis/group-members.ts";
import type { Module, Operation } from "../../../ast/operation.ts";
import { groupBy } from "../../../collections/group-by.ts";
import { memoize } from "../../../collections/memoize.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import type { Finding } from "../../finding.ts";
import type { Check } from "../../rule.ts";
import { callOf } from "./keys.ts";

/** How a member differs from an earlier one. */
export interface Conflict extends Omit<Finding, "at" | "related"> {
  readonly later: Member;
  /** The part of the later op that differs. */
  readonly partOf: (op: OpView) => Part;
  readonly earlier: Member;
  /** Shown beside the earlier member. */
  readonly earlierLabel: string;
}

/** Where both members are the same op, reached through two calls, the finding points at the calls. */
function placesOf(op: OpView, { later, partOf, earlier, earlierLabel: message }: Conflict) {
  if (later.op !== earlier.op || !later.call || !earlier.call) {
    return { at: partOf(op), related: [{ at: earlier.op, message }, ...callOf(earlier), ...callOf(later)] };
  }
  return {
    at: later.call,
    related: [
      { at: earlier.call, message },
      { at: op, message: "both calls run this op" },
    ],
  };
}

/** Why the two members may never meet, which makes their conflict a warning. */
function doubtAbout({ later, earlier }: Conflict): string | undefined {
  const [second, first] = [later.call ?? later.op, earlier.call ?? earlier.op];
  if (inDifferentBranches(second, first))
    return "the two are in different branches, so this shows only once both have been taken";
  if (![later.op, earlier.op, second, first].some(mayNeverRun)) return undefined;
  return "one of the two is in a branch that a constant condition may rule out";
}

/** `compare` gets the members of each group or instance in the order of the text, and yields their conflicts. */
export function membersAgree(
  meetingOf: (member: Member) => string | number | undefined,
  compare: (members: readonly [Member, ...Member[]]) => Iterable<Conflict>,
): Check {
  const conflictsIn = memoize((module: Module) => {
    const conflicts = new Map<Operation, Conflict>();
    for (const members of membersByModule(module).flatMap((all) => [...groupBy(all, meetingOf).values()])) {
      for (const conflict of compare(members)) {
        if (!conflicts.has(conflict.later.op)) conflicts.set(conflict.later.op, conflict);
      }
    }
    return conflicts;
  });
  return (op) => {
    const conflict = conflictsIn(op.module).get(op.node);
    if (!conflict) return undefined;
    const finding = { ...conflict, ...placesOf(op, conflict) };
    const doubt = doubtAbout(conflict);
    return doubt ? { ...finding, severity: "warning", notes: [...(finding.notes ?? []), doubt] } : finding;
  };
}
