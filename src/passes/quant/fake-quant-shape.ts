import type { OpView } from "../../dialects/op-view.ts";
import { firstFinding } from "../checks/combine.ts";
import { limitsOf } from "../checks/quant/range-ops.ts";
import { onePerSlice } from "../checks/quant/slices.ts";
import { rangedFacts } from "../checks/quant/tf-facts.ts";
import { hasRank } from "../checks/rank.ts";
import { unmet } from "../checks/requirement.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const perChannel = (limits: string) =>
  exampleOf("tf.FakeQuantWithMinMaxVarsPerChannel", ["tensor<8x3xf32>", limits, limits], "tensor<8x3xf32>");

function limitsFitInput(op: OpView, rank: number) {
  const [input, limits] = [op.operand(0), limitsOf(op)];
  const misranked = firstFinding(limits, (limit) => hasRank(limit, rank));
  const help = rank === 0 ? "pass a scalar, or use the PerChannel op" : "pass one limit for each channel";
  if (misranked) return { ...misranked, help };
  if (rank === 0 || input.rank === undefined) return undefined;
  if (input.rank > 0) return onePerSlice(input, input.rank - 1, limits);
  return unmet(input, "must have an axis of channels", "use tf.FakeQuantWithMinMaxVars", "is a scalar");
}

export const fakeQuantShape = defineRule({
  id: "quant/fake-quant-shape",
  severity: "error",
  stage: "verifier",
  summary:
    "The limits of a FakeQuant op are scalars, or in the per-channel form one pair for each slice of the last axis.",
  why: "TensorFlow's verifier rejects limits of any other shape. The per-channel op has no axis attribute, so the channels must come last.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_ops_a_m.cc"],
  examples: examplePair(perChannel, "tensor<8xf32>", "tensor<3xf32>"),
  checks: (name) => {
    const rank = rangedFacts(name)?.limitRank;
    return rank === undefined ? undefined : (op) => limitsFitInput(op, rank);
  },
});
