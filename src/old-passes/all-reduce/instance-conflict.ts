import { COLLECTIVES } from "../../analysis/collective-table.ts";
import { collectiveOf } from "../../analysis/collectives.ts";
import { joinsGroup, type Member } from "../../analysis/group-members.ts";
import { compilerOf } from "../../analysis/placement.ts";
import { typeCauseOf } from "../../analysis/type-origin.ts";
import { asString } from "../../ast/attribute-queries.ts";
import type { Value } from "../../ast/operation.ts";
import { compatibleShapes, dataTypeOf, elementCount, shapeOf, showType } from "../../ast/type-queries.ts";
import { registryTypeOf } from "../../dialects/tf-registry-binding.ts";
import { defineRule, type Finding, type Place } from "../rule.ts";
import { reduceExample } from "./examples.ts";
import { type Conflict, checkAgreement, placeOfKey, pointAtBoth } from "./members.ts";

const instanceOf = ({ groupKey, instanceKey }: Member): string | undefined =>
  groupKey === undefined || instanceKey === undefined ? undefined : `instance ${instanceKey} of group ${groupKey}`;

/** XLA's lowering drops the instance key, so a compiled collective joins no instance. */
const joinedInstance = (member: Member): string | undefined => (compilerOf(member.op) ? undefined : instanceOf(member));

const dataOf = ({ op }: Member): Value | undefined =>
  (COLLECTIVES.get(op.name)?.receives ? op.results : op.operands)[0];

const placeOfData = ({ op }: Member): Place => ({
  op,
  part: COLLECTIVES.get(op.name)?.receives ? { result: 0 } : { operand: 0 },
});

const ABORTS = "TensorFlow remembers an instance across steps, and on a mismatch aborts all collectives of the process";

function kindConflict(later: Member, first: Member): Finding | undefined {
  const [kind, expected] = [later, first].map(({ op }) => COLLECTIVES.get(op.name)?.kind);
  if (kind === expected) return undefined;
  return {
    ...pointAtBoth(later, placeOfKey(later.op, "instance_key"), first, `first used by this ${expected}`),
    message: `${later.op.name} uses ${instanceOf(later)}, which already belongs to ${first.op.name}`,
    notes: [ABORTS],
    help: `give this ${kind} an instance_key of its own`,
  };
}

function typeConflict(later: Member, first: Member): Finding | undefined {
  const [type, expected] = [later, first].map((member) => dataTypeOf(dataOf(member)));
  if (!type || !expected || registryTypeOf(type) === registryTypeOf(expected)) return undefined;
  const [found, wanted] = [showType(type), showType(expected)];
  return {
    ...pointAtBoth(later, placeOfData(later), first, `this member has ${wanted}`),
    message: `${later.op.name} joins ${instanceOf(later)} with element type ${found}, but an earlier member has ${wanted}`,
    label: `has ${found}`,
    notes: [ABORTS],
    help: `use ${wanted} in every member, or another instance_key if these are separate collectives`,
    cause: typeCauseOf(dataOf(later)),
  };
}

function shapeConflict(later: Member, earlier: Member): Finding | undefined {
  const [type, expected] = [later, earlier].map((member) => dataOf(member)?.type);
  if (!type || !expected || compatibleShapes(shapeOf(type), shapeOf(expected))) return undefined;
  const [found, wanted] = [showType(type), showType(expected)];
  return {
    ...pointAtBoth(later, placeOfData(later), earlier, `this member has ${wanted}`),
    message: `${later.op.name} joins ${instanceOf(later)} with the shape of ${found}, but an earlier member has ${wanted}`,
    label: "has another shape",
    notes: [ABORTS],
    help: "pad or reshape the members to one shape, or use another instance_key if these are separate collectives",
  };
}

/** Holds each member against the first, and its shape against the best known so far. */
function* instanceConflicts([first, ...rest]: readonly Member[]): Iterable<Conflict> {
  if (!first) return;
  let shaped = first;
  for (const later of rest) {
    const withFirst = kindConflict(later, first) ?? typeConflict(later, first);
    const finding = withFirst ?? shapeConflict(later, shaped);
    if (finding) yield { later, earlier: withFirst ? first : shaped, finding };
    else if (elementCount(dataOf(shaped)?.type) === undefined && shapeOf(dataOf(later)?.type)) shaped = later;
  }
}

export const instanceConflict = defineRule({
  id: "all-reduce/instance-conflict",
  severity: "error",
  verifier: false,
  summary: "Collectives with one group_key and instance_key must agree in kind, element type and shape.",
  why:
    "The verifier sees one op at a time. At run time the first member fixes the instance, for later steps too, and " +
    "one that differs aborts it. TensorFlow's message gives the two types only as numbers, such as 1 and 14. " +
    "Code that is marked for XLA is left alone, since its lowering ignores the instance_key.",
  examples: { failing: reduceExample({}, { type: "bf16" }), passing: reduceExample({}, {}) },
  ops: joinsGroup,
  check: checkAgreement(joinedInstance, instanceConflicts),
});

function attributeConflict(later: Member, first: Member, attribute: string): Finding | undefined {
  const [found, wanted] = [later, first].map(({ op }) => asString(op.attributes.get(attribute)));
  if (found === undefined || wanted === undefined || found === wanted) return undefined;
  return {
    ...pointAtBoth(later, { op: later.op, part: { attribute } }, first, `this member has ${attribute} "${wanted}"`),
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
    const finding = attributeConflict(member, first, "merge_op") ?? attributeConflict(member, first, "final_op");
    if (finding) yield { later: member, earlier: first, finding };
  }
}

export const reductionConflict = defineRule({
  id: "all-reduce/reduction-conflict",
  severity: "warning",
  verifier: false,
  summary: "The members of an instance on different devices should agree in merge_op and final_op.",
  why:
    "TensorFlow never compares them. Each device reduces a part of the tensor in its own way: with Add on one device " +
    "and Mul on another, 2 and 5 give a mix of 7s and 10s. All members may reuse the keys later with another reduction.",
  examples: {
    failing: reduceExample({}, { merge: "Mul" }),
    passing: reduceExample({ merge: "Mul" }, { merge: "Mul" }),
  },
  ops: joinsGroup,
  check: checkAgreement(joinedInstance, reductionConflicts),
});
