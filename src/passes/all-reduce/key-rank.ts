import { GROUP_JOINERS } from "../../analysis/group-members.ts";
import { showType } from "../../ast/type-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { KEY_NAMES, keyOf } from "../checks/collectives/keys.ts";
import { firstFinding, forOps } from "../checks/combine.ts";
import { exampleOf, examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const example = (size: string) =>
  exampleOf("tf.CollectiveGatherV2", ["tensor<16xf32>", size, "tensor<i32>", "tensor<i32>"], "tensor<32xf32>");

function isScalarKey(op: OpView, name: (typeof KEY_NAMES)[number]): Finding | undefined {
  const key = keyOf(op, name);
  if (key.place.role !== "operand" || !key.rank) return undefined;
  return {
    at: key,
    message: `${name} of ${op.name} is ${showType(key.type)}, but it must be a scalar`,
    notes: ["the kernel refuses this when the op first runs"],
    help: `pass ${name} as a tensor<i32>`,
  };
}

export const keyRank = defineRule({
  id: "all-reduce/key-rank",
  severity: "error",
  stage: "runtime",
  summary: "The group_size, group_key and instance_key operands of a collective must be scalars.",
  why: "The verifier takes a tensor of any rank. The kernel refuses all but rank 0, even a tensor of one element.",
  references: ["tensorflow:tensorflow/core/kernels/collective_ops.cc"],
  examples: examplePair(example, "tensor<1xi32>", "tensor<i32>"),
  checks: forOps(GROUP_JOINERS, (op) => firstFinding(KEY_NAMES, (name) => isScalarKey(op, name))),
});
