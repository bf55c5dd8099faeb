// Mirrors the pass tf-xla-broadcast: compiler/mlir/tf2xla/internal/passes/xla_broadcast.cc in TensorFlow 2.21.

import { CONSTANTS } from "../../analysis/op-classes.ts";
import { typeCauseOf } from "../../analysis/type-origin.ts";
import type { Use } from "../../analysis/uses.ts";
import { definingOp, enclosing, parentOp, walk } from "../../ast/navigation.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { bitWidth, elementCount, elementOf, showType } from "../../ast/type-queries.ts";
import { memoize } from "../../collections/memoize.ts";
import { andList } from "../../diagnostics/wording.ts";
import { defineRule } from "../rule.ts";

const REWRITTEN_TYPES = ["f32", "bf16"];
/** The pass takes these too, but tf.TPUDummyInput, with which it makes the zeros, does not. */
const MISHANDLED_TYPES = ["f16", "tf32"];
const HOW_IT_WORKS = "the rewrite sends a value to one replica, and spreads it from there with an all-reduce";

const example = (type: string, attributes = 'num_cores_per_replica = 1 : i64, topology = "", device_assignment = []') =>
  `func.func @main(%weights: tensor<512x512x${type}>) {
  tf_device.replicate {n = 2 : i32} {
    "tf_device.cluster"() ({
      %0 = "tf.Neg"(%weights) : (tensor<512x512x${type}>) -> tensor<512x512x${type}>
      tf_device.return
    }) {${attributes}} : () -> ()
    tf_device.return
  }
  func.return
}`;

interface Broadcast extends Use {
  readonly value: Value;
}

/** The first use of each value that a replicated cluster takes from outside the replication. */
const broadcastsInto = memoize((cluster: Operation): Broadcast[] => {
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

const isInParallelExecute = (cluster: Operation): boolean =>
  enclosing(cluster, "tf_device.parallel_execute") !== undefined;

const hasStaticType = ({ type }: Value, among: readonly string[]): boolean =>
  among.includes(elementOf(type).text) && elementCount(type) !== undefined;

const passesFilter = (value: Value): boolean => hasStaticType(value, [...REWRITTEN_TYPES, ...MISHANDLED_TYPES]);

/** Why the pass leaves a value alone, and what would change that. */
function reasonToSkip(cluster: Operation, value: Value): [reason: string, help: string] | undefined {
  const element = elementOf(value.type).text;
  if (isInParallelExecute(cluster)) {
    return [
      "its cluster is inside tf_device.parallel_execute",
      "avoid outside compilation in this cluster, or accept the copies",
    ];
  }
  if (passesFilter(value)) return undefined;
  if (REWRITTEN_TYPES.includes(element))
    return ["its shape is not static", "give it a static shape, with tf.ensure_shape"];
  return [
    `it is ${element}, not f32 or bf16`,
    "pass it as f32 or bf16, and cast it inside the cluster, if no precision is lost",
  ];
}

const clusterRule = { verifier: false, targets: ["tpu"], ops: ["tf_device.cluster"] } as const;

export const tpuBroadcastSkipped = defineRule({
  ...clusterRule,
  id: "target/tpu-broadcast-skipped",
  severity: "warning",
  summary:
    "On tpu, a large value that is broadcast into a replicated cluster should be f32 or bf16, with a static shape.",
  why: "The TPU bridge turns the broadcast of such a value into an all-reduce between the chips. It skips any other without a word, and the host then copies it to every replica at every step.",
  examples: { failing: example("f64"), passing: example("f32") },
  options: {
    minBytes: { default: 4096, description: "The least size of a value that is reported, where it is known." },
  },
  check(cluster, { options, report }) {
    for (const { op, operand, value } of broadcastsInto(cluster)) {
      // Resources, strings and unknown types have no width, and are not data that an all-reduce could carry.
      const bits = bitWidth(elementOf(value.type));
      const bytes = bits && ((elementCount(value.type) ?? Number.POSITIVE_INFINITY) * bits) / 8;
      const [reason, help] = reasonToSkip(cluster, value) ?? [];
      if (!bytes || bytes < options.minBytes || !reason) continue;
      report({
        op,
        part: { operand },
        message: `${value.name}, of type ${showType(value.type)}, is copied to every replica: the all-reduce rewrite skips it, since ${reason}`,
        label: "broadcast into the cluster",
        related: [{ value, message: "defined outside the replication" }],
        notes: [HOW_IT_WORKS],
        help,
      });
    }
  },
});

export const tpuBroadcastType = defineRule({
  ...clusterRule,
  id: "target/tpu-broadcast-type",
  severity: "warning",
  summary: "On tpu, a value that is broadcast into a replicated cluster should not be f16 or tf32.",
  why: "The all-reduce rewrite takes these types, but feeds the other replicas from tf.TPUDummyInput, which allows only f32 and bf16. The pass thus builds an invalid op.",
  examples: { failing: example("f16"), passing: example("bf16") },
  check(cluster, { report }) {
    if (isInParallelExecute(cluster)) return;
    for (const { op, operand, value } of broadcastsInto(cluster)) {
      if (!hasStaticType(value, MISHANDLED_TYPES)) continue;
      const element = elementOf(value.type).text;
      report({
        op,
        part: { operand },
        message: `${value.name} is broadcast as ${element}, for which the all-reduce rewrite builds an invalid tf.TPUDummyInput; it must be f32 or bf16`,
        label: "broadcast into the cluster",
        cause: typeCauseOf(value),
        notes: [HOW_IT_WORKS],
        help: `pass it as f32, and cast it to ${element} inside the cluster`,
      });
    }
  },
});

export const tpuClusterAttribute = defineRule({
  ...clusterRule,
  id: "target/tpu-cluster-attribute",
  severity: "error",
  summary: "On tpu, a replicated cluster must have the attributes that the all-reduce rewrite reads.",
  why: "The pass fails on a replicated cluster without num_cores_per_replica, and on one without topology or device_assignment once it has a value to rewrite.",
  examples: { failing: example("f32", "num_cores_per_replica = 1 : i64"), passing: example("f32") },
  check(cluster, { report }) {
    if (!enclosing(cluster, "tf_device.replicate") || isInParallelExecute(cluster)) return;
    const rewritten = broadcastsInto(cluster).find(({ value }) => passesFilter(value))?.value;
    const needed = ["num_cores_per_replica", ...(rewritten ? ["topology", "device_assignment"] : [])];
    const missing = needed.filter((name) => !cluster.attributes.has(name));
    if (missing.length === 0) return;
    report({
      op: cluster,
      message: `this replicated tf_device.cluster lacks ${andList(missing)}, which the TPU bridge requires`,
      related: rewritten && [
        { value: rewritten, message: "the broadcast of this value is rewritten to an all-reduce" },
      ],
      help: 'copy them from tf.TPUReplicateMetadata; the defaults are num_cores_per_replica = 1, topology = "" and device_assignment = []',
    });
  },
});
