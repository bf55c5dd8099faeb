// Where each collective keeps its group and its reduction. From TensorFlow 2.21 (core/ops/collective_ops.cc,
// nccl_ops.cc and tpu_cross_replica_ops.cc; compiler/tf2xla/ops/xla_ops.cc; dtensor/mlir/ir/tf_dtensor.td),
// StableHLO's specification, Shardy's ops.td, and MLIR's ShardOps.td and MPIOps.td.
// Element types and attribute values are in the dialect tables and the op registry.
import { hlo } from "../dialects/op-names.ts";

/** Its operands are (group_key, rank, group_size). The V3 collectives join a group through its result. */
export const COMMUNICATOR_INITIALIZER = "tf.CollectiveInitializeCommunicator";

/** Its operands are (group_assignment, device_index, base_key). It returns a group's size and key for the V2 ops. */
export const GROUP_ASSIGNER = "tf.CollectiveAssignGroupV2";

export type CollectiveKind =
  "all-reduce" | "reduce" | "reduce-scatter" | "all-gather" | "broadcast" | "all-to-all" | "permute";

type GroupSource =
  /** `group_size`, `group_key` and `instance_key`, as attributes. */
  | { readonly from: "key-attributes" }
  /** The same three, as operands from this index on. */
  | { readonly from: "key-operands"; readonly first: number }
  /** Operand 1 is the result of tf.CollectiveInitializeCommunicator. */
  | { readonly from: "communicator" }
  /** Operand 1 is a `group_assignment`, with a row of replica ids for each group. */
  | { readonly from: "assignment" }
  | { readonly from: "replica-groups" }
  /** `source_target_pairs`. */
  | { readonly from: "pairs" }
  /** This attribute names axes of the mesh of `out_sharding`. */
  | { readonly from: "mesh-axes"; readonly attribute: string }
  /** `grid_axes` names axes of the shard.grid that `grid` refers to. */
  | { readonly from: "grid-axes" }
  /** The last operand is an MPI communicator. */
  | { readonly from: "mpi" }
  | { readonly from: "num-devices" }
  /** Each member's input is an operand. */
  | { readonly from: "inputs" };

export interface CollectiveFacts {
  readonly kind: CollectiveKind;
  readonly group?: GroupSource;
  /** What defines the reduction: an attribute, the op's region, an enum of the op's dialect, or nothing for a sum. */
  readonly reduction?: { readonly attribute: string } | "region" | "sdy-enum" | "shard-enum" | "mpi-enum" | "sum";
  /** It only receives, so it has no input. */
  readonly receives?: true;
}

const keyAttributes: GroupSource = { from: "key-attributes" };
const keyOperands: GroupSource = { from: "key-operands", first: 1 };
const communicator: GroupSource = { from: "communicator" };
const assignment: GroupSource = { from: "assignment" };
const meshAxes = (attribute: string): GroupSource => ({ from: "mesh-axes", attribute });
const gridAxes: GroupSource = { from: "grid-axes" };
const mergeOp = { attribute: "merge_op" };
const reduceOp = { attribute: "reduce_op" };
const reduction = { attribute: "reduction" };

const inHlo = (name: string, facts: CollectiveFacts) =>
  hlo(name).map((each): [string, CollectiveFacts] => [each, { group: { from: "replica-groups" }, ...facts }]);

export const COLLECTIVES: ReadonlyMap<string, CollectiveFacts> = new Map<string, CollectiveFacts>([
  ["tf.CollectiveReduce", { kind: "all-reduce", group: keyAttributes, reduction: mergeOp }],
  ["tf.CollectiveReduceV2", { kind: "all-reduce", group: keyOperands, reduction: mergeOp }],
  ["tf.CollectiveReduceV3", { kind: "all-reduce", group: communicator, reduction }],
  ["tf.CollectiveReduceScatterV2", { kind: "reduce-scatter", group: keyOperands, reduction: mergeOp }],
  ["tf.CollectiveAllToAllV2", { kind: "all-to-all", group: keyOperands }],
  ["tf.CollectiveAllToAllV3", { kind: "all-to-all", group: communicator }],
  ["tf.CollectiveGather", { kind: "all-gather", group: keyAttributes }],
  ["tf.CollectiveGatherV2", { kind: "all-gather", group: keyOperands }],
  ["tf.CollectiveBcastSend", { kind: "broadcast", group: keyAttributes }],
  ["tf.CollectiveBcastSendV2", { kind: "broadcast", group: keyOperands }],
  ["tf.CollectiveBcastRecv", { kind: "broadcast", group: keyAttributes, receives: true }],
  ["tf.CollectiveBcastRecvV2", { kind: "broadcast", group: { from: "key-operands", first: 0 }, receives: true }],
  ["tf.NcclAllReduce", { kind: "all-reduce", group: { from: "num-devices" }, reduction }],
  ["tf.NcclReduce", { kind: "reduce", group: { from: "inputs" }, reduction }],
  ["tf.NcclBroadcast", { kind: "broadcast" }],
  ["tf.XlaAllReduce", { kind: "all-reduce", group: assignment, reduction: reduceOp }],
  ["tf.XlaReduceScatter", { kind: "reduce-scatter", group: assignment, reduction: reduceOp }],
  ["tf.CrossReplicaSum", { kind: "all-reduce", group: assignment, reduction: "sum" }],
  ["tf.AllToAll", { kind: "all-to-all", group: assignment }],
  ["tf.CollectivePermute", { kind: "permute" }],
  ["tf.DTensorAllReduce", { kind: "all-reduce", group: assignment, reduction: reduceOp }],
  ["tf.DTensorReduceScatter", { kind: "reduce-scatter", group: assignment, reduction: reduceOp }],
  ...inHlo("all_reduce", { kind: "all-reduce", reduction: "region" }),
  ...inHlo("reduce_scatter", { kind: "reduce-scatter", reduction: "region" }),
  ...inHlo("all_gather", { kind: "all-gather" }),
  ...inHlo("all_to_all", { kind: "all-to-all" }),
  ...inHlo("collective_broadcast", { kind: "broadcast" }),
  ...inHlo("collective_permute", { kind: "permute", group: { from: "pairs" } }),
  ...inHlo("cross-replica-sum", { kind: "all-reduce", reduction: "sum" }),
  ["stablehlo.collective_reduce", { kind: "reduce", group: { from: "replica-groups" }, reduction: "region" }],
  ["sdy.all_reduce", { kind: "all-reduce", group: meshAxes("reduction_axes"), reduction: "sdy-enum" }],
  ["sdy.reduce_scatter", { kind: "reduce-scatter", group: meshAxes("reduce_scatter_axes"), reduction: "sdy-enum" }],
  ["sdy.all_gather", { kind: "all-gather", group: meshAxes("gathering_axes") }],
  ["sdy.all_to_all", { kind: "all-to-all", group: meshAxes("params") }],
  ["sdy.collective_permute", { kind: "permute" }],
  ["shard.all_reduce", { kind: "all-reduce", group: gridAxes, reduction: "shard-enum" }],
  ["shard.reduce", { kind: "reduce", group: gridAxes, reduction: "shard-enum" }],
  ["shard.reduce_scatter", { kind: "reduce-scatter", group: gridAxes, reduction: "shard-enum" }],
  ["shard.all_gather", { kind: "all-gather", group: gridAxes }],
  ["shard.all_to_all", { kind: "all-to-all", group: gridAxes }],
  ["shard.broadcast", { kind: "broadcast", group: gridAxes }],
  ["mpi.allreduce", { kind: "all-reduce", group: { from: "mpi" }, reduction: "mpi-enum" }],
]);

export const collectivesWhere = (matches: (facts: CollectiveFacts) => boolean): string[] =>
  [...COLLECTIVES].flatMap(([name, facts]) => (matches(facts) ? name : []));

export const REDUCING_COLLECTIVES = collectivesWhere((facts) => facts.reduction !== undefined);

/** The collectives that name their reduction in an attribute. */
export const NAMED_REDUCTIONS = collectivesWhere((facts) => typeof facts.reduction === "object");
