import type { Broadcast } from "../../../analysis/tpu-broadcasts.ts";
import type { OpView } from "../../../dialects/op-view.ts";

/** The place of a finding on a value that is broadcast into a cluster, and how the TPU bridge treats such values. */
export const atBroadcast = (cluster: OpView, { op, operand }: Broadcast) => ({
  at: cluster.viewOf(op).operand(operand),
  label: "broadcast into the cluster",
  notes: ["the rewrite sends a value to one replica, and spreads it from there with an all-reduce"],
});
