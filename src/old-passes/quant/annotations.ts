// The ops with which TensorFlow's quantizers annotate a float graph.

import { asInteger, asType } from "../../ast/attribute-queries.ts";
import { product } from "../../ast/numbers.ts";
import type { Operation } from "../../ast/operation.ts";
import { elementOf, isShaped, sameType, shapeOf, showShape, showType } from "../../ast/type-queries.ts";
import { DYNAMIC, type Shape, type Type } from "../../ast/types.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule, type Finding } from "../rule.ts";

const inBothDialects = (name: string) => [`quantfork.${name}`, `quantization.${name}`];

function limitsFault(op: Operation, attribute: string, expected: Shape, help: string): Finding | undefined {
  const limits = op.attributes.get(attribute);
  if (limits?.kind !== "elements") return undefined;
  const [element, shape] = [elementOf(limits.type), shapeOf(limits.type)];
  const fits =
    shape?.length === expected.length && expected.every((size, axis) => size === DYNAMIC || size === shape[axis]);
  if (element.kind === "unknown" || (element.kind === "float" && fits)) return undefined;
  const message = `${attribute} of ${op.name} is ${showType(limits.type)}, but must hold floats in shape ${showShape(expected)}`;
  return { op, part: { attribute }, message, help };
}

function axisLimitsFault(op: Operation, shape: Shape | undefined): Finding | undefined {
  if (!op.attributes.has("axisStats")) return undefined;
  if (!op.attributes.has("axis")) {
    const message = `${op.name} has axisStats, but no axis`;
    return { op, part: { attribute: "axisStats" }, message, help: "add the axis that the statistics were taken along" };
  }
  const axis = asInteger(op.attributes.get("axis"));
  const sizes = axis === undefined ? undefined : shape?.slice(axis);
  const slices = !sizes || sizes.includes(DYNAMIC) ? DYNAMIC : product(sizes);
  return limitsFault(op, "axisStats", [slices, 2], "give a minimum and a maximum for each position from the axis on");
}

export const statistics = defineRule({
  id: "quant/statistics",
  severity: "error",
  verifier: true,
  summary: "A stats op records a float minimum and maximum for a tensor, and for each slice along a named axis.",
  why: "The quantizer derives scales from these pairs, and TensorFlow's verifier rejects any other shape or type.",
  examples: examplePair(
    (limits) => exampleOf("quantfork.stats", ["tensor<4xf32>"], "tensor<4xf32>", `layerStats = ${limits}`),
    "dense<6.0> : tensor<1xf32>",
    "dense<[0.0, 6.0]> : tensor<2xf32>",
  ),
  ops: inBothDialects("stats"),
  local: true,
  check(op, { report }) {
    const type = op.operands[0]?.type;
    if (type && type.kind !== "tensor" && type.kind !== "unknown") {
      const message = `operand of ${op.name} is ${showType(type)}, but must be a tensor`;
      return report({ op, part: { operand: 0 }, message, help: "record statistics on tensors only" });
    }
    const finding =
      limitsFault(op, "layerStats", [2], "give the minimum and the maximum") ?? axisLimitsFault(op, shapeOf(type));
    if (finding) report(finding);
  },
});

function specFits(spec: Type | undefined, type: Type): boolean {
  if (!spec || spec.kind === "unknown" || elementOf(type).kind === "unknown") return true;
  if (spec.kind !== "quantized") return isShaped(type) && sameType(spec, type.element);
  return spec.expressed !== undefined && sameType(spec.expressed, elementOf(type));
}

const region = (expressed: string) => `func.func @main(%x: tensor<4xf32>) {
  %0 = "quantfork.region"(%x) ({
  ^bb0(%y: tensor<4xf32>):
    "quantfork.return"(%y) : (tensor<4xf32>) -> ()
  }) {input_specs = [!quant.uniform<i8:${expressed}, 0.1>], output_specs = [f32], logical_kernel = "copy"} : (tensor<4xf32>) -> tensor<4xf32>
  return
}`;

export const regionSpec = defineRule({
  id: "quant/region-spec",
  severity: "error",
  verifier: true,
  summary:
    "A quantized region has a spec for each operand and result: its element type, or a quantized type that expresses it.",
  why: "The specs say how each value is to be stored once the region becomes one kernel, and TensorFlow's verifier rejects those that cannot stand for the value.",
  examples: examplePair(region, "f16", "f32"),
  ops: inBothDialects("region"),
  check(op, { report }) {
    for (const [attribute, values] of [
      ["input_specs", op.operands],
      ["output_specs", op.results],
    ] as const) {
      const specs = op.attributes.get(attribute);
      if (specs?.kind !== "array") continue;
      const types = specs.items.map(asType);
      const odd = values.findIndex(({ type }, at) => !specFits(types[at], type));
      const [spec, value] = [types[odd], values[odd]];
      const problem =
        spec && value
          ? `has ${showType(spec)} for a value of type ${showType(value.type)}`
          : `has length ${types.length}, but must have ${values.length}`;
      if (odd < 0 && types.length === values.length) continue;
      const help = "list each value's element type, or a quantized type that expresses it";
      return report({ op, part: { attribute }, message: `${attribute} of ${op.name} ${problem}`, help });
    }
  },
});
