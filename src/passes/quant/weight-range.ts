import { producerOf } from "../../analysis/flow.ts";
import { elementValues } from "../../ast/elements.ts";
import type { Operation } from "../../ast/operation.ts";
import { memoize } from "../../collections/memoize.ts";
import { convolution, quantized } from "../checks/quant/examples.ts";
import { onLayers } from "../checks/quant/layers.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const holdsLowestInt8 = memoize((constant: Operation): boolean => {
  const value = constant.name === "tfl.pseudo_qconst" ? constant.attributes.get("value") : undefined;
  return value?.kind === "elements" && (elementValues(value)?.some((each) => each.value === -128) ?? false);
});

const constantWeights = (least: string) => {
  const type = quantized("2x1x1x2", "i8", "0.02");
  const value = `dense<[[[[${least}, 4]]], [[[90, 127]]]]> : tensor<2x1x1x2xi8>`;
  const constant = `  %arg1 = "tfl.pseudo_qconst"() {qtype = ${type}, value = ${value}} : () -> ${type}`;
  return convolution({ weights: type }).replace(`, %arg1: ${type}`, "").replace("{\n", `{\n${constant}\n`);
};

export const weightRange = defineRule({
  id: "quant/weight-range",
  severity: "warning",
  stage: "runtime",
  finishedOnly: true,
  summary: "The int8 weights of a TFLite layer lie in -127 to 127.",
  why: "TFLite's specification leaves out -128, so that kernels and accelerators can add two products in 16 bits. Nothing checks it. Weights whose type already has the narrow range, or whose values are elided, are not read.",
  references: ["litert:tflite/g3doc/performance/quantization_spec.md"],
  examples: examplePair(constantWeights, "-128", "-127"),
  checks: onLayers(({ input, weights }, op) => {
    if (input.storage !== "i8" || weights.storage !== "i8" || weights.type?.storage.min !== -128) return undefined;
    const constant = producerOf(weights.part.value);
    if (!constant || !holdsLowestInt8(constant)) return undefined;
    return {
      at: weights.part,
      message: `weights of ${op.name} hold -128, but must lie in -127 to 127`,
      notes: ["kernels that rely on the specification may overflow"],
      help: "quantize the weights with the narrow range, as i8<-127:127>",
    };
  }),
});
