import { asInteger, asString } from "../ast/attribute-queries.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { DYNAMIC } from "../ast/types.ts";
import {
  COLLECTIVES,
  COMMUNICATOR_INITIALIZER,
  type CollectiveFacts,
  type CollectiveKind,
  GROUP_ASSIGNER,
} from "./collective-table.ts";
import { constantScalar } from "./constants.ts";
import { originalOf } from "./copies.ts";
import { producerOf } from "./flow.ts";
import { communicatorSize, gridGroupSize, groupsOf } from "./groups.ts";
import { knownShapeOf } from "./known-shape.ts";
import { type Reduction, regionReduction } from "./reducers.ts";

/** Each is undefined where the op has none, or where it is not a constant. */
export interface GroupKeys {
  readonly groupSize?: number;
  readonly groupKey?: number;
  readonly instanceKey?: number;
}

export interface Collective extends GroupKeys {
  readonly op: Operation;
  readonly kind: CollectiveKind;
  /** The tensors that it exchanges: its inputs, or the result of an op that only receives. */
  readonly data: readonly Value[];
  /** A sum whose `final_op` is a division counts as a mean. */
  readonly reduction: Reduction | undefined;
  /** The `group_assignment` operand that lists its groups. */
  readonly assignment: Value | undefined;
}

const REDUCTION_NAMES: ReadonlyMap<string | undefined, Reduction> = new Map([
  ["Add", "sum"],
  ["sum", "sum"],
  ["Mean", "mean"],
  ["average", "mean"],
  ["product", "product"],
  ["Mul", "product"],
  ["prod", "product"],
  ["Min", "min"],
  ["min", "min"],
  ["Max", "max"],
  ["max", "max"],
  ["Any", "any"],
  ["All", "all"],
]);

const SDY_REDUCTIONS: readonly Reduction[] = ["sum", "max", "min"];

/** By the numbers of MPI_OP_NULL, MPI_MAX and so on. */
const MPI_REDUCTIONS: readonly (Reduction | undefined)[] = [
  undefined,
  "max",
  "min",
  "sum",
  "product",
  "all",
  undefined,
  "any",
];

function reductionOf(op: Operation, { reduction }: CollectiveFacts): Reduction | undefined {
  if (reduction === "region") return regionReduction(op);
  if (reduction === "sdy-enum") return SDY_REDUCTIONS[asInteger(op.attributes.get("reduction_op")) ?? 0];
  if (reduction === "mpi-enum") return MPI_REDUCTIONS[asInteger(op.attributes.get("op")) ?? 0];
  if (reduction === "shard-enum") {
    const written = op.attributes.get("reduction");
    return written ? REDUCTION_NAMES.get(written.kind === "dialect" ? written.body.trim() : undefined) : "sum";
  }
  if (typeof reduction !== "object") return reduction;
  const named = REDUCTION_NAMES.get(asString(op.attributes.get(reduction.attribute)));
  return named === "sum" && asString(op.attributes.get("final_op")) === "Div" ? "mean" : named;
}

/** The length of a row of a `group_assignment`. */
function assignedGroupSize(assignment: Value | undefined): number | undefined {
  const shape = knownShapeOf(assignment);
  return (shape?.length === 2 && shape[1] !== DYNAMIC && shape[1]) || undefined;
}

/** The op that derives a group's size and key from a `group_assignment`, if this value is the size. */
function groupAssigner(size: Value | undefined): Operation | undefined {
  const producer = producerOf(size);
  return producer?.name === GROUP_ASSIGNER && originalOf(size)?.index === 0 ? producer : undefined;
}

/** The positions of the group size, group key and instance key among an op's own operands. */
export function keyPositionsOf(name: string): readonly number[] {
  const group = COLLECTIVES.get(name)?.group;
  if (group?.from === "key-operands") return [group.first, group.first + 1, group.first + 2];
  return name === COMMUNICATOR_INITIALIZER ? [2, 0] : [];
}

/** The values of those three keys. An op that takes a communicator has those of its initializer. */
export function keyOperandsOf(op: Operation): readonly (Value | undefined)[] {
  const takesCommunicator = COLLECTIVES.get(op.name)?.group?.from === "communicator";
  const holder = takesCommunicator ? producerOf(op.operands[1]) : op;
  if (!holder || (takesCommunicator && holder.name !== COMMUNICATOR_INITIALIZER)) return [];
  return keyPositionsOf(holder.name).map((index) => holder.operands[index]);
}

export function keysFromOperands([size, group, instance]: readonly (Value | undefined)[]): GroupKeys {
  return {
    groupSize: constantScalar(size) ?? assignedGroupSize(groupAssigner(size)?.operands[0]),
    groupKey: constantScalar(group),
    instanceKey: constantScalar(instance),
  };
}

function keysOf(op: Operation, { group }: CollectiveFacts): GroupKeys {
  const attribute = (name: string) => asInteger(op.attributes.get(name));
  switch (group?.from) {
    case "key-attributes":
      return {
        groupSize: attribute("group_size"),
        groupKey: attribute("group_key"),
        instanceKey: attribute("instance_key"),
      };
    case "assignment":
      return { groupSize: assignedGroupSize(op.operands[1]) };
    case "replica-groups":
    case "mesh-axes":
      return { groupSize: groupsOf(op)?.size };
    case "grid-axes":
      return { groupSize: gridGroupSize(op) };
    case "mpi":
      return { groupSize: communicatorSize(op) };
    case "num-devices":
      return { groupSize: attribute("num_devices") };
    case "inputs":
      return { groupSize: op.operands.length };
    default:
      return keysFromOperands(keyOperandsOf(op));
  }
}

/** What a collective op exchanges, how, and among how many. Undefined for any other op. */
export function collectiveOf(op: Operation): Collective | undefined {
  const facts = COLLECTIVES.get(op.name);
  if (!facts || op.status !== "read") return undefined;
  const from = facts.group?.from;
  const inputs = from === "replica-groups" ? op.operands : op.operands.slice(0, 1);
  return {
    op,
    kind: facts.kind,
    data: facts.receives ? op.results : inputs,
    reduction: reductionOf(op, facts),
    assignment: from === "assignment" ? op.operands[1] : groupAssigner(keyOperandsOf(op)[0])?.operands[0],
    ...keysOf(op, facts),
  };
}
