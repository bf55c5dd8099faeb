import { asType } from "../../ast/attribute-queries.ts";
import { elementOf, isShaped, sameType, showType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import type { Part } from "../../dialects/part.ts";
import { forOps } from "../checks/combine.ts";
import { hasLength } from "../checks/numbers.ts";
import { unmet } from "../checks/requirement.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const region = (expressed: string) => `func.func @main(%x: tensor<4xf32>) {
  %0 = "quantfork.region"(%x) ({
  ^bb0(%y: tensor<4xf32>):
    "quantfork.return"(%y) : (tensor<4xf32>) -> ()
  }) {input_specs = [!quant.uniform<i8:${expressed}, 0.1>], output_specs = [f32], logical_kernel = "copy"} : (tensor<4xf32>) -> tensor<4xf32>
  return
}`;

function specFits(spec: Type, type: Type): boolean {
  if (spec.kind === "unknown" || elementOf(type).kind === "unknown") return true;
  if (spec.kind !== "quantized") return isShaped(type) && sameType(spec, type.element);
  return spec.expressed !== undefined && sameType(spec.expressed, elementOf(type));
}

function describesEach(specs: Part, values: readonly Part[]) {
  const types = specs.items?.map(asType);
  if (!types) return undefined;
  const help = "list each value's element type, or a quantized type that expresses it";
  for (const [index, value] of values.entries()) {
    const spec = types[index];
    if (spec && !specFits(spec, value.type))
      return unmet(specs, `must describe ${value.described}`, help, `has ${showType(spec)} for it`);
  }
  return hasLength(specs, values.length, "one for each value", types.length);
}

export const regionSpec = defineRule({
  id: "quant/region-spec",
  severity: "error",
  stage: "verifier",
  summary:
    "A quantized region has a spec for each operand and result: its element type, or a quantized type that expresses it.",
  why: "The specs say how each value is to be stored once the region becomes one kernel. TensorFlow's verifier rejects a spec that does not suit the type of its value.",
  references: ["tensorflow:tensorflow/compiler/mlir/quantization/common/ir/QuantOps.cc"],
  examples: examplePair(region, "f16", "f32"),
  checks: forOps(
    ["quantfork.region", "quantization.region"],
    (op) =>
      describesEach(op.attribute("input_specs"), op.operands) ??
      describesEach(op.attribute("output_specs"), op.results),
  ),
});
