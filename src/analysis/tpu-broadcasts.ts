// What the pass tf-xla-broadcast sees: compiler/mlir/tf2xla/internal/passes/xla_broadcast.cc in TensorFlow 2.21.

import { definingOp, enclosing, parentOp, walk } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { elementCount, elementOf } from "../ast/type-queries.ts";
import { memoize } from "../collections/memoize.ts";
import { CONSTANTS } from "./op-classes.ts";
import type { Use } from "./uses.ts";

export const REWRITTEN_TYPES = ["f32", "bf16"];
/** The pass takes these too, but tf.TPUDummyInput, with which it makes the zeros, does not. */
export const MISHANDLED_TYPES = ["f16", "tf32"];

export interface Broadcast extends Use {
  readonly value: Value;
}

/** The first use of each value that a replicated cluster takes from outside the replication. */
export const broadcastsInto = memoize((cluster: Operation): Broadcast[] => {
  const replicate = enclosing(cluster, "tf_device.replicate");
  const outside = new Set<Operation | undefined>();
  for (let around = replicate && parentOp(replicate); around; around = parentOp(around)) outside.add(around);
  const broadcasts = new Map<Value, Broadcast>();
  walk(cluster, (op) => {
    for (const [operand, value] of op.operands.entries()) {
      const block = value.owner?.kind === "operation" ? value.owner.parent : value.owner;
      // An earlier pass sinks constants into the cluster.
      if (!outside.has(block?.parent.parent) || CONSTANTS.has(definingOp(value)?.name ?? "")) continue;
      if (op.status === "read" && !broadcasts.has(value)) broadcasts.set(value, { op, operand, value });
    }
  });
  return [...broadcasts.values()];
});

/** The pass skips such a cluster. */
export const isInParallelExecute = (cluster: Operation): boolean =>
  enclosing(cluster, "tf_device.parallel_execute") !== undefined;

/** Whether the pass turns the broadcast of this value into an all-reduce. */
export const isRewritten = ({ type }: Value): boolean =>
  [...REWRITTEN_TYPES, ...MISHANDLED_TYPES].includes(elementOf(type).text) && elementCount(type) !== undefined;
