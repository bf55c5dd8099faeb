import {
  type Broadcast,
  broadcastsInto,
  isInParallelExecute,
  isRewritten,
  MISHANDLED_TYPES,
} from "../../analysis/tpu-broadcasts.ts";
import { typeCauseOf } from "../../analysis/type-origin.ts";
import { elementOf } from "../../ast/type-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { atBroadcast } from "../checks/target/broadcast.ts";
import { clusterExample } from "../checks/target/examples.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

function mishandled(cluster: OpView, broadcast: Broadcast): Finding | [] {
  const { value } = broadcast;
  const element = elementOf(value.type).text;
  if (!isRewritten(value) || !MISHANDLED_TYPES.includes(element)) return [];
  return {
    ...atBroadcast(cluster, broadcast),
    message: `${value.name} is broadcast as ${element}, for which the all-reduce rewrite builds an invalid tf.TPUDummyInput; it must be f32 or bf16`,

    cause: typeCauseOf(value),
    help: `pass it as f32, and cast it to ${element} inside the cluster`,
  };
}

export const tpuBroadcastType = defineRule({
  id: "target/tpu-broadcast-type",
  severity: "warning",
  stage: "target",
  targets: ["tpu"],
  summary: "On tpu, a value that is broadcast into a replicated cluster should not be f16 or tf32.",
  why: "The all-reduce rewrite takes these types, but feeds the other replicas from tf.TPUDummyInput, which allows only f32 and bf16. The pass thus builds an invalid op.",
  references: ["tensorflow:tensorflow/compiler/mlir/tf2xla/internal/passes/xla_broadcast.cc"],
  examples: examplePair(clusterExample, "f16", "bf16"),
  checks: {
    "tf_device.cluster": (cluster) =>
      isInParallelExecute(cluster.node)
        ? []
        : broadcastsInto(cluster.node).flatMap((each) => mishandled(cluster, each)),
  },
});
