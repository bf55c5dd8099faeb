import { asInteger } from "../../../ast/attribute-queries.ts";
import type { Operation } from "../../../ast/operation.ts";
import { compatibleShapes, elementOf, isShaped, sameType, shapeOf } from "../../../ast/type-queries.ts";
import type { Type } from "../../../ast/types.ts";
import { counted } from "../../../diagnostics/wording.ts";
import { operandsNamed } from "../../../dialects/bind.ts";
import type { Dialects } from "../../../dialects/dialects.ts";
import { firstFault } from "../../first-fault.ts";
import { defineRule, type Finding } from "../../rule.ts";
import { itemMismatch, operandList, regionLists, resultList } from "../../type-lists.ts";
import { type Verifier, verifiersByOp } from "../../verifiers.ts";

const REPLICATE = "tf_device.replicate";
const PARALLEL = "tf_device.parallel_execute";

const bodyOf = (op: Operation, region = 0) =>
  regionLists(op, region, op.regions.length > 1 ? `region #${region}` : "its body", "tf_device.return");

/** The number of replicas, and of the operands that differ between them. The others are packed. */
function replication(op: Operation, dialects: Dialects) {
  const [replicas, facts] = [asInteger(op.attributes.get("n")), dialects.op(op.name)];
  if (!replicas || replicas < 0 || !facts) return undefined;
  return { replicas, replicated: operandsNamed(op, facts, "replicated_inputs").length };
}

function devicesFault(op: Operation, replicas: number): Finding | undefined {
  const devices = op.attributes.get("devices");
  return firstFault(devices?.kind === "dictionary" ? [...devices.entries] : [], ([alias, list]) => {
    const named = list.kind === "array" && list.items.every(({ kind }) => kind === "string" || kind === "unknown");
    if (list.kind === "unknown" || (named && list.items.length === replicas)) return undefined;
    const found = named ? `names ${list.items.length}` : "is not a list of strings";
    const message = `device list \`${alias}\` of ${op.name} must name ${counted(replicas, "device")}, but ${found}`;
    return { op, part: { attribute: "devices" }, message, help: "name one device for each replica" };
  });
}

function countFault(op: Operation, noun: string, found: number, expected: number, reason: string): Finding | undefined {
  if (found === expected) return undefined;
  const message = `${op.name} must have ${counted(expected, noun)}, but has ${found}`;
  return { op, message, help: `give it ${reason}` };
}

const replicateCounts: Verifier = (op, { dialects }) => {
  const counts = replication(op, dialects);
  if (!counts) return undefined;
  const { replicas, replicated } = counts;
  const { takes, gives } = bodyOf(op);
  const groups = Math.ceil(replicated / replicas);
  const argumentCount = groups + op.operands.length - replicated;
  const perInput = "one block argument for each group of replicated inputs, and one for each packed input";
  return (
    devicesFault(op, replicas) ??
    countFault(
      op,
      "replicated input",
      replicated,
      groups * replicas,
      `${replicas} values, one a replica, for each input`,
    ) ??
    (takes && countFault(op, "block argument", takes.types.length, argumentCount, perInput)) ??
    (gives &&
      countFault(
        op,
        "result",
        op.results.length,
        gives.types.length * replicas,
        `${replicas} results for each returned value`,
      ))
  );
};

const parallelCounts: Verifier = (op) => {
  if (op.regions.length === 0)
    return { op, message: `${op.name} must have a region`, help: "add one, or remove the op" };
  const returned = op.regions.reduce((count, _, at) => count + (bodyOf(op, at).gives?.types.length ?? Number.NaN), 0);
  if (Number.isNaN(returned)) return undefined;
  return countFault(op, "result", op.results.length, returned, "one result for each value that a region returns");
};

const replicateExample = (
  devices: string,
  element: string,
) => `func.func @main(%a: tensor<f32>, %b: tensor<${element}>) {
  "tf_device.replicate"(%a, %b) ({
  ^bb0(%x: tensor<f32>):
    tf_device.return
  }) {n = 2 : i32, devices = {CORE = [${devices}]}, operandSegmentSizes = array<i32: 2, 0>} : (tensor<f32>, tensor<${element}>) -> ()
  return
}`;

const TWO_DEVICES = '"/TPU:0", "/TPU:1"';

export const deviceStructure = defineRule({
  id: "op/device-structure",
  severity: "error",
  verifier: true,
  summary: "A replicated or parallel computation must have an input, a device and a result for each of its parts.",
  why: "TensorFlow's verifier counts the devices, inputs and results of tf_device.replicate against `n`, and the results of tf_device.parallel_execute against what its regions return.",
  examples: { failing: replicateExample('"/TPU:0"', "f32"), passing: replicateExample(TWO_DEVICES, "f32") },
  ...verifiersByOp({ [REPLICATE]: replicateCounts, [PARALLEL]: parallelCounts }),
});

const refines = (a: Type, b: Type): boolean =>
  isShaped(a) === isShaped(b) && sameType(elementOf(a), elementOf(b)) && compatibleShapes(shapeOf(a), shapeOf(b));

const replicateTypes: Verifier = (op, { dialects }) => {
  const counts = replication(op, dialects);
  if (!counts) return undefined;
  const { replicas, replicated } = counts;
  const [{ takes, gives }, operands, results] = [bodyOf(op), operandList(op), resultList(op)];
  const argumentFor = (at: number) =>
    at < replicated ? Math.floor(at / replicas) : at - replicated + replicated / replicas;
  return (
    firstFault(
      operands.types,
      (_, at) => takes && itemMismatch(op, [operands, at], [takes, argumentFor(at)], refines),
    ) ??
    firstFault(
      results.types,
      (_, at) => gives && itemMismatch(op, [results, at], [gives, Math.floor(at / replicas)], refines),
    )
  );
};

const parallelTypes: Verifier = (op) => {
  const results = resultList(op);
  let next = 0;
  return firstFault(op.regions, (_, region) => {
    const { gives } = bodyOf(op, region);
    // Past a region that could not be read, the results cannot be matched up.
    if (!gives) next = Number.NaN;
    return gives && firstFault(gives.types, (_, at) => itemMismatch(op, [results, next++], [gives, at]));
  });
};

export const deviceType = defineRule({
  id: "op/device-type",
  severity: "error",
  verifier: true,
  summary: "The values that enter and leave a replicated or parallel computation must have the types that it uses.",
  why: "TensorFlow's verifier wants one element type for all replicas of a value of tf_device.replicate, and results of tf_device.parallel_execute that are identical to what its regions return.",
  examples: { failing: replicateExample(TWO_DEVICES, "bf16"), passing: replicateExample(TWO_DEVICES, "f32") },
  ...verifiersByOp({ [REPLICATE]: replicateTypes, [PARALLEL]: parallelTypes }),
});
