import { broadcastsInto, isInParallelExecute, isRewritten, REWRITTEN_TYPES } from "../../analysis/tpu-broadcasts.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { bitWidth, elementCount, elementOf, showType } from "../../ast/type-queries.ts";
import { atBroadcast } from "../checks/target/broadcast.ts";
import { clusterExample } from "../checks/target/examples.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

/** Why the pass leaves a value alone, and what would change that. */
function reasonToSkip(cluster: Operation, value: Value): [reason: string, help: string] | undefined {
  const element = elementOf(value.type).text;
  if (isInParallelExecute(cluster)) {
    return [
      "its cluster is inside tf_device.parallel_execute",
      "avoid outside compilation in this cluster, or accept the copies",
    ];
  }

  if (isRewritten(value)) return undefined;
  if (REWRITTEN_TYPES.includes(element))
    return ["its shape is not static", "give it a static shape, with tf.ensure_shape"];
  return [
    `it is ${element}, not f32 or bf16`,
    "pass it as f32 or bf16, and cast it inside the cluster, if no precision is lost",
  ];
}

export const tpuBroadcastSkipped = defineRule({
  id: "target/tpu-broadcast-skipped",
  severity: "warning",
  stage: "target",
  targets: ["tpu"],
  summary:
    "On tpu, a large value that is broadcast into a replicated cluster should be f32 or bf16, with a static shape.",
  why: "The TPU bridge turns the broadcast of such a value into an all-reduce between the chips. It silently skips any other, which the host then copies to every replica at every step.",
  references: ["tensorflow:tensorflow/compiler/mlir/tf2xla/internal/passes/xla_broadcast.cc"],
  examples: examplePair(clusterExample, "f64", "f32"),
  options: {
    minBytes: { default: 4096, description: "The least size of a value that is reported, where it is known." },
  },

  checks: {
    "tf_device.cluster": (cluster, { options }) =>
      broadcastsInto(cluster.node).flatMap((broadcast) => {
        const { value } = broadcast;
        // Resources, strings and unknown types have no width, and are not data that an all-reduce could carry.
        const bits = bitWidth(elementOf(value.type));
        const bytes = bits && ((elementCount(value.type) ?? Number.POSITIVE_INFINITY) * bits) / 8;

        const [reason, help] = reasonToSkip(cluster.node, value) ?? [];
        if (!bytes || bytes < options.minBytes || !reason) return [];
        return {
          ...atBroadcast(cluster, broadcast),
          message: `${value.name}, of type ${showType(value.type)}, is copied to every replica: the all-reduce rewrite skips it, since ${reason}`,

          related: [{ at: value, message: "defined outside the replication" }],
          help,
        };
      }),
  },
});
