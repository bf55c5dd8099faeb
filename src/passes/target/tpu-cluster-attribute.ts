import { broadcastsInto, isInParallelExecute, isRewritten } from "../../analysis/tpu-broadcasts.ts";
import { enclosing } from "../../ast/navigation.ts";
import { andList } from "../../diagnostics/wording.ts";
import { clusterExample } from "../checks/target/examples.ts";
import { defineRule } from "../rule.ts";

export const tpuClusterAttribute = defineRule({
  id: "target/tpu-cluster-attribute",
  severity: "error",
  stage: "target",
  targets: ["tpu"],
  summary: "On tpu, a replicated cluster must have the attributes that the all-reduce rewrite reads.",
  why: "The pass fails on a replicated cluster without num_cores_per_replica, and on one without topology or device_assignment once it has a value to rewrite.",
  references: ["tensorflow:tensorflow/compiler/mlir/tf2xla/internal/passes/xla_broadcast.cc"],
  examples: { failing: clusterExample("f32", "num_cores_per_replica = 1 : i64"), passing: clusterExample("f32") },
  checks: {
    "tf_device.cluster": ({ node: cluster }) => {
      if (!enclosing(cluster, "tf_device.replicate") || isInParallelExecute(cluster)) return undefined;
      const rewritten = broadcastsInto(cluster).find(({ value }) => isRewritten(value))?.value;
      const needed = ["num_cores_per_replica", ...(rewritten ? ["topology", "device_assignment"] : [])];
      const missing = needed.filter((name) => !cluster.attributes.has(name));

      if (missing.length === 0) return undefined;
      return {
        message: `this replicated tf_device.cluster lacks ${andList(missing)}, which the TPU bridge requires`,
        related: rewritten && [{ at: rewritten, message: "the broadcast of this value is rewritten to an all-reduce" }],
        help: 'copy them from tf.TPUReplicateMetadata; the defaults are num_cores_per_replica = 1, topology = "" and device_assignment = []',
      };
    },
  },
});
