// The TensorFlow collectives that meet at run time by their group and instance keys.
import { asString } from "../ast/attribute-queries.ts";
import { enclosing, parentOp, rootOf, symbolName } from "../ast/navigation.ts";
import type { Module, Operation, Value } from "../ast/operation.ts";
import { groupBy } from "../collections/group-by.ts";
import { memoize } from "../collections/memoize.ts";
import { callersOf } from "./calls.ts";
import { COLLECTIVES, COMMUNICATOR_INITIALIZER } from "./collective-table.ts";
import { collectiveOf, type GroupKeys, keyOperandsOf, keysFromOperands } from "./collectives.ts";
import { constantOf } from "./constants.ts";
import { passedBy } from "./copies.ts";
import { beforeCasts } from "./flow.ts";
import { originOf } from "./origin.ts";
import { compilerOf } from "./placement.ts";

/** One execution of a collective. If its keys are function arguments, there is one for each call that supplies them. */
export interface Member extends GroupKeys {
  readonly op: Operation;
  /** The call that supplies the keys, where callers differ. */
  readonly call?: Operation;
  /** Undefined if the op is not assigned to a device. */
  readonly device: string | undefined;
  /** The function within one run of which its instance lasts. Undefined where it lasts as long as the process. */
  readonly step?: string;
}

/** Whether ops of this name state a group's size and key themselves. */
function joinsGroup(name: string): boolean {
  const from = COLLECTIVES.get(name)?.group?.from;
  return from === "key-attributes" || from === "key-operands" || name === COMMUNICATOR_INITIALIZER;
}

export const GROUP_JOINERS = [...COLLECTIVES.keys(), COMMUNICATOR_INITIALIZER].filter(joinsGroup);

/** The device of an op or of the launch around it, without the default job, replica and task. */
function deviceOf(op: Operation | undefined): string | undefined {
  for (let around = op; around; around = parentOp(around)) {
    const device = asString(around.attributes.get("device"));
    if (device) return device.replace(/\/(job:localhost|replica:0|task:0)(?=\/)|device:/g, "").toUpperCase();
  }
  return undefined;
}

/** If a key is a function argument whose callers pass different values, that function and the argument's index. */
function openArgument(key: Value | undefined): { func: Operation; index: number } | undefined {
  const { owner, index = 0 } = (!constantOf(key) && beforeCasts(key)) || {};
  const func = owner?.kind === "block" && owner === owner.parent.blocks[0] ? owner.parent.parent : undefined;
  return func?.name === "func.func" ? { func, index } : undefined;
}

// Call paths can multiply at each level, so the search is bounded.
export const MOST_PATHS = { ofAnOp: 1024, ofAModule: 100_000 };
const pathBudgetOf = memoize((_root: Operation) => ({ left: MOST_PATHS.ofAModule }));

interface Search {
  readonly members: Member[];
  /** The first call that was not followed because `MOST_PATHS` was reached. */
  unfollowed?: Operation;
}

const searchCalls = memoize((op: Operation): Search => {
  const operands = keyOperandsOf(op);
  if (operands.length === 0) return { members: [{ ...collectiveOf(op), op, device: deviceOf(op) }] };
  const search: Search = { members: [] };
  const budget = pathBudgetOf(rootOf(op));
  const paths = [{ keys: operands, call: undefined as Operation | undefined, device: deviceOf(op) }];
  for (const { keys, call, device } of paths) {
    const open = keys.map(openArgument);
    const func = open.find(Boolean)?.func;
    const callers = (func && callersOf(func)) ?? [];
    // The first path is the op itself, with no call.
    const followed = callers.slice(0, Math.min(MOST_PATHS.ofAnOp + 1 - paths.length, budget.left));
    budget.left -= followed.length;
    search.unfollowed ??= callers[followed.length];
    if (followed.length === 0) search.members.push({ op, call, device, ...keysFromOperands(keys) });
    for (const caller of followed) {
      const passed = open.map((each, at) => (each && each.func === func ? passedBy(caller, each.index) : keys[at]));
      paths.push({ keys: passed, call: caller, device: device ?? deviceOf(caller) });
    }
  }
  return search;
});

export const membersOf = (op: Operation): readonly Member[] => searchCalls(op).members;

/** A call that passes keys to the op, but that `membersOf` leaves out because `MOST_PATHS` was reached. */
export const unfollowedCallTo = (op: Operation): Operation | undefined => searchCalls(op).unfollowed;

/** The kernel gives each step its own instances where the node's name shows that DTensor has made it. */
function withStep(member: Member, module: Module): Member {
  const isDTensors = keyOperandsOf(member.op).length > 0 && originOf(member.op, module)?.name?.includes("DTensor");
  const func = isDTensors ? enclosing(member.call ?? member.op, "func.func") : undefined;
  return func ? { ...member, step: symbolName(func) } : member;
}

/** The members in each `builtin.module`, in the order of the text. One whose size is not positive joins no group. */
export const membersByModule = memoize((module: Module): Member[][] => {
  const members = module.ops.filter((op) => op.status === "read" && joinsGroup(op.name)).flatMap(membersOf);
  const joined = members.filter(({ groupSize = 1 }) => groupSize > 0).map((member) => withStep(member, module));
  return [...groupBy(joined, ({ op }) => enclosing(op, "builtin.module") ?? module.root).values()];
});

/** Names the instance that a member joins. XLA's lowering drops the instance key, so a compiled member joins none. */
export const instanceOf = ({ op, groupKey, instanceKey, step }: Member): string | undefined =>
  groupKey === undefined || instanceKey === undefined || compilerOf(op)
    ? undefined
    : `instance ${instanceKey} of group ${groupKey}${step ? ` in a step of @${step}` : ""}`;
