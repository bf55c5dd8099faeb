import type { Shape } from "../ast/types.ts";
import type { OpView } from "./op-view.ts";

export interface ReplicaGroups {
  /** In a valid op, the number of groups and the size of each. */
  readonly shape: Shape;
  /** The ids, group after group. Undefined where they cannot be read. */
  readonly ids: readonly number[] | undefined;
}

/** The `replica_groups` of a collective. Undefined unless they are a table of ids: the axes of a mesh are not read. */
export function readReplicaGroups(op: OpView): ReplicaGroups | undefined {
  const { shape, numbers } = op.attribute("replica_groups");
  return shape && { shape, ids: numbers };
}
