import { elementOf, sameType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { firstFinding } from "../checks/combine.ts";
import { deviceRegion, replication } from "../checks/tf/device.ts";
import { replicateExample } from "../checks/tf/examples.ts";
import { alikeInShape, itemMismatch, operandList, resultList } from "../checks/type-lists.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const refines = (a: Type, b: Type): boolean => alikeInShape(a, b) && sameType(elementOf(a), elementOf(b));

function replicateTypes(op: OpView): Finding | undefined {
  const counts = replication(op);
  if (!counts || counts.replicated % counts.replicas !== 0) return undefined;
  const { replicas, replicated } = counts;
  const [{ takes, gives }, operands, results] = [deviceRegion(op), operandList(op), resultList(op)];
  const group = (at: number) => Math.floor(at / replicas);
  const argumentFor = (at: number) => (at < replicated ? group(at) : group(replicated) + at - replicated);
  return (
    firstFinding(
      op.operands,
      (_, at) => takes && itemMismatch(op, [operands, at], [takes, argumentFor(at)], refines),
    ) ?? firstFinding(op.results, (_, at) => gives && itemMismatch(op, [results, at], [gives, group(at)], refines))
  );
}

function parallelTypes(op: OpView): Finding | undefined {
  const results = resultList(op);
  let next = 0;
  for (let region = 0; region < op.regionCount; region++) {
    const { gives } = deviceRegion(op, region);
    // Past a region that could not be read, the results cannot be matched up.
    if (!gives) break;
    const found = firstFinding(gives.types, (_, at) => itemMismatch(op, [results, next++], [gives, at]));
    if (found) return found;
  }
  return undefined;
}

export const deviceType = defineRule({
  id: "op/device-type",
  severity: "error",
  stage: "verifier",
  summary: "The values that enter and leave a replicated or parallel computation must have the types that it uses.",
  why: "TensorFlow's verifier wants one element type for all replicas of a value of tf_device.replicate, and results of tf_device.parallel_execute that are identical to what its regions return.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_device.cc"],
  examples: examplePair(replicateExample, "bf16", "f32"),
  checks: { "tf_device.parallel_execute": parallelTypes, "tf_device.replicate": replicateTypes },
});
