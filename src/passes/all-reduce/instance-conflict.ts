import { COLLECTIVES } from "../../analysis/collective-table.ts";
import { GROUP_JOINERS, instanceOf, type Member } from "../../analysis/group-members.ts";
import { typeCauseOf } from "../../analysis/type-origin.ts";
import type { Value } from "../../ast/operation.ts";
import { compatibleShapes, dataTypeOf, elementCount, shapeOf, showType } from "../../ast/type-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { registryTypeOf } from "../../dialects/tf-registry-binding.ts";
import { type Conflict, membersAgree } from "../checks/collectives/agreement.ts";
import { reduceExample } from "../checks/collectives/examples.ts";
import { keyOf } from "../checks/collectives/keys.ts";
import { forOps } from "../checks/combine.ts";
import { defineRule } from "../rule.ts";

const receives = (name: string) => COLLECTIVES.get(name)?.receives;
const dataOf = ({ op }: Member): Value | undefined => (receives(op.name) ? op.results : op.operands)[0];
const dataPart = (op: OpView) => (receives(op.name) ? op.result() : op.operand(0));

type Difference = Omit<Conflict, "later" | "earlier"> | undefined;

const ABORTS = "TensorFlow remembers an instance across steps, and on a mismatch aborts all collectives of the process";

function kindConflict(later: Member, first: Member): Difference {
  const [kind, expected] = [later, first].map(({ op }) => COLLECTIVES.get(op.name)?.kind);
  if (kind === expected) return undefined;
  return {
    partOf: (op) => keyOf(op, "instance_key"),
    earlierLabel: `first used by this ${expected}`,
    message: `${later.op.name} uses ${instanceOf(later)}, which already belongs to ${first.op.name}`,
    help: `give this ${kind} an instance_key of its own`,
  };
}

function typeConflict(later: Member, first: Member): Difference {
  const [type, expected] = [later, first].map((member) => dataTypeOf(dataOf(member)));
  if (!type || !expected || registryTypeOf(type) === registryTypeOf(expected)) return undefined;
  const [found, wanted] = [showType(type), showType(expected)];
  return {
    partOf: dataPart,
    earlierLabel: `this member has ${wanted}`,
    message: `${later.op.name} joins ${instanceOf(later)} with element type ${found}, but an earlier member has ${wanted}`,
    label: `has ${found}`,

    help: `use ${wanted} in every member, or another instance_key if these are separate collectives`,
    cause: typeCauseOf(dataOf(later)),
  };
}

function shapeConflict(later: Member, earlier: Member): Difference {
  const [type, expected] = [later, earlier].map((member) => dataOf(member)?.type);
  if (!type || !expected || compatibleShapes(shapeOf(type), shapeOf(expected))) return undefined;
  const [found, wanted] = [showType(type), showType(expected)];
  return {
    partOf: dataPart,
    earlierLabel: `this member has ${wanted}`,
    message: `${later.op.name} joins ${instanceOf(later)} with the shape of ${found}, but an earlier member has ${wanted}`,
    label: "has another shape",

    help: "pad or reshape the members to one shape, or use another instance_key if these are separate collectives",
  };
}

/** Compares each member with the first, and its shape with the most precise one so far. */
function* instanceConflicts([first, ...rest]: readonly [Member, ...Member[]]): Iterable<Conflict> {
  let shaped = first;
  for (const later of rest) {
    const fromFirst = kindConflict(later, first) ?? typeConflict(later, first);
    const difference = fromFirst ?? shapeConflict(later, shaped);
    if (difference) yield { ...difference, later, earlier: fromFirst ? first : shaped, notes: [ABORTS] };
    else if (elementCount(dataOf(shaped)?.type) === undefined && shapeOf(dataOf(later)?.type)) shaped = later;
  }
}

export const instanceConflict = defineRule({
  id: "all-reduce/instance-conflict",
  severity: "error",
  stage: "runtime",
  summary: "Collectives with one group_key and instance_key must agree in kind, element type and shape.",
  why: "The verifier sees one op at a time. At run time the first member fixes the instance, for later steps too, and one that differs aborts it. TensorFlow's message gives the two types only as numbers, such as 1 and 14. Code that is marked for XLA is left alone, since its lowering ignores the instance_key. A node with DTensor in its name has its instance only for one step.",
  references: ["tensorflow:tensorflow/core/common_runtime/collective_param_resolver_local.cc"],
  examples: { failing: reduceExample({}, { type: "bf16" }), passing: reduceExample({}, {}) },
  checks: forOps(GROUP_JOINERS, membersAgree(instanceOf, instanceConflicts)),
});
