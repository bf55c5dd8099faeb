import { product } from "../../ast/numbers.ts";
import { compatibleShapes, showShape } from "../../ast/type-queries.ts";
import { DYNAMIC, type Shape } from "../../ast/types.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { forOps } from "../checks/combine.ts";
import { unmet } from "../checks/requirement.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const recording = (limits: string) =>
  exampleOf("quantfork.stats", ["tensor<4xf32>"], "tensor<4xf32>", `layerStats = ${limits}`);

function holdsFloats(limits: Part, shape: Shape, help: string) {
  if (limits.attribute?.kind !== "elements" || !limits.element) return undefined;
  if (limits.element.kind === "float" && compatibleShapes(limits.shape, shape)) return undefined;
  return unmet(limits, `must hold floats in shape ${showShape(shape)}`, help);
}

function takesTensor(op: OpView) {
  const input = op.operand(0);
  if (input.type.kind === "tensor" || input.type.kind === "unknown") return undefined;
  return unmet(input, "must be a tensor", "record statistics on tensors only");
}

const layerStats = (op: OpView) => holdsFloats(op.attribute("layerStats"), [2], "give the minimum and the maximum");

function axisStats(op: OpView) {
  const [at, axis] = [op.attribute("axisStats"), op.attribute("axis")];
  if (at.exists && !axis.exists)
    return { at, message: `${op.name} has axisStats, but no axis`, help: "add the axis that they were taken along" };
  const sizes = axis.integer === undefined ? undefined : op.operand(0).shape?.slice(axis.integer);
  const slices = !sizes || sizes.includes(DYNAMIC) ? DYNAMIC : product(sizes);
  return holdsFloats(at, [slices, 2], "give a minimum and a maximum for each position from the axis on");
}

export const quantStatistics = defineRule({
  id: "quant/statistics",
  severity: "error",
  stage: "verifier",
  summary: "A stats op records a float minimum and maximum for a tensor, and for each slice along a named axis.",
  why: "The quantizer derives scales from these pairs, and TensorFlow's verifier rejects any other shape or type.",
  references: ["tensorflow:tensorflow/compiler/mlir/quantization/common/ir/QuantOps.cc"],
  examples: examplePair(recording, "dense<6.0> : tensor<1xf32>", "dense<[0.0, 6.0]> : tensor<2xf32>"),
  checks: forOps(["quantfork.stats", "quantization.stats"], [takesTensor, layerStats, axisStats]),
});
