import type { OpView } from "../../dialects/op-view.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { hasRuntimeLimits, runtimeViolations } from "../checks/table/tflite-runtime.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const RANK_5 = "tensor<2x2x2x2x2xf32>";

function shapesHaveKernel(op: OpView) {
  const { types, relations } = op.once(runtimeViolations);
  const refused = types.filter(({ aspect }) => aspect !== "element");
  return refused.length > 0 ? refused : relations.find(({ aspect }) => aspect !== "element");
}

export const tfliteShape = defineRule({
  id: "op/tflite-shape",
  severity: "error",
  stage: "verifier",
  verifierFor: "tflite",
  finishedOnly: true,
  summary: "The operands of a tfl op must stay within the ranks that its kernel can broadcast.",
  why: "The converter's last check, `-tfl-runtime-verify`, rejects the op: the kernels broadcast only up to a fixed rank.",
  references: ["litert:tflite/converter/transforms/runtime_verify.cc", "litert:tflite/converter/ir/tfl_ops.td"],
  examples: examplePair((exponent) => exampleOf("tfl.pow", [RANK_5, exponent], RANK_5), "tensor<1xf32>", RANK_5),
  checks: forDefinedOps(shapesHaveKernel, hasRuntimeLimits),
});
