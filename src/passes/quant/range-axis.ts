import type { OpView } from "../../dialects/op-view.ts";
import { quantizeV2 } from "../checks/quant/examples.ts";
import { limitsOf, usesLimits } from "../checks/quant/range-ops.ts";
import { slicedAlong } from "../checks/quant/slices.ts";
import { rangedFacts } from "../checks/quant/tf-facts.ts";
import { unmet } from "../checks/requirement.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

function limitsFitAxis(op: OpView) {
  const axis = op.attribute("axis");
  const along = axis.integerOr(-1);
  const limits = usesLimits(op) ? limitsOf(op) : [];
  if (along === undefined || along < -1) return undefined;
  if (along >= 0) return slicedAlong(op.operand(0), axis, limits);
  const list = limits.find(({ count = 1 }) => count !== 1);
  const help = "pass a scalar, or set axis to that of the channels: -1 means the whole tensor, not the last axis";
  return list && unmet(list, "must have one element where axis is -1", help, `has ${list.count}`);
}

export const rangeAxis = defineRule({
  id: "quant/range-axis",
  severity: "error",
  stage: "runtime",
  summary: "A quantization op has one pair of limits, or one for each slice along its axis.",
  why: "The verifier does not compare the limits with the input. The kernel does, and fails.",
  references: ["tensorflow:tensorflow/core/kernels/quantize_op.cc"],
  examples: examplePair((axis) => quantizeV2({ shape: "2x", attributes: `axis = ${axis} : i64` }), "0", "1"),
  checks: (name) => rangedFacts(name)?.hasAxis && limitsFitAxis,
});
