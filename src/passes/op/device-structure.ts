import { sum } from "../../ast/numbers.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { firstFinding } from "../checks/combine.ts";
import { deviceRegion, replication } from "../checks/tf/device.ts";
import { replicateExample } from "../checks/tf/examples.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

function namesEachDevice(op: OpView, replicas: number): Finding | undefined {
  const at = op.attribute("devices");
  return firstFinding(at.attribute?.kind === "dictionary" ? at.attribute.entries : [], ([alias, list]) => {
    const named = list.kind === "array" && list.items.every(({ kind }) => kind === "string" || kind === "unknown");
    if (list.kind === "unknown" || (named && list.items.length === replicas)) return undefined;
    const found = named ? `names ${list.items.length}` : "is not a list of strings";
    const message = `device list \`${alias}\` of ${op.name} must name ${counted(replicas, "device")}, but ${found}`;
    return { at, message, help: "name one device for each replica" };
  });
}

const hasCount = (op: OpView, noun: string, found: number, expected: number, rule: string): Finding | undefined =>
  found === expected
    ? undefined
    : { message: `${op.name} must have ${counted(expected, noun)}, but has ${found}`, help: `give it ${rule}` };

function replicateCounts(op: OpView): Finding | undefined {
  const counts = replication(op);
  if (!counts) return undefined;
  const { replicas, replicated } = counts;
  const { takes, gives } = deviceRegion(op);
  const groups = Math.ceil(replicated / replicas);
  const perInput = "one block argument for each group of replicated inputs, and one for each packed input";
  const perReturned = `${replicas} results for each returned value`;
  return (
    namesEachDevice(op, replicas) ??
    hasCount(op, "replicated input", replicated, groups * replicas, "one value for each replica of each input") ??
    (takes && hasCount(op, "block argument", takes.types.length, groups + op.operands.length - replicated, perInput)) ??
    (gives && hasCount(op, "result", op.results.length, gives.types.length * replicas, perReturned))
  );
}

function parallelCounts(op: OpView): Finding | undefined {
  if (op.regionCount === 0) return { message: `${op.name} must have a region`, help: "add one, or remove the op" };
  const counts = op.node.regions.map((_, at) => deviceRegion(op, at).gives?.types.length);
  if (!counts.every((count) => count !== undefined)) return undefined;
  return hasCount(op, "result", op.results.length, sum(counts), "one result for each value that a region returns");
}

export const deviceStructure = defineRule({
  id: "op/device-structure",
  severity: "error",
  stage: "verifier",
  summary: "A replicated or parallel computation must have an input, a device and a result for each of its parts.",
  why: "TensorFlow's verifier counts the devices, inputs and results of tf_device.replicate against `n`, and the results of tf_device.parallel_execute against what its regions return.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_device.cc"],
  examples: { failing: replicateExample("f32", '"/TPU:0"'), passing: replicateExample("f32") },
  checks: { "tf_device.parallel_execute": parallelCounts, "tf_device.replicate": replicateCounts },
});
