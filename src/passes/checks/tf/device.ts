// How the rules read tf_device.replicate and tf_device.parallel_execute.
import type { OpView } from "../../../dialects/op-view.ts";
import { regionLists } from "../type-lists.ts";

export const deviceRegion = (op: OpView, index = 0) =>
  regionLists(op, index, op.regionCount > 1 ? `region #${index}` : "its body", "tf_device.return");

/** The number of replicas, and of the operands that differ between them. The other operands are packed. */
export function replication(op: OpView) {
  const replicas = op.attribute("n").integer;
  if (!replicas || replicas < 0 || !op.fitsDefinition) return undefined;
  return { replicas, replicated: op.values("replicated_inputs").length };
}
