import { constantOpOf } from "../../../analysis/constants.ts";
import { producerOf } from "../../../analysis/flow.ts";
import { elementValues } from "../../../ast/elements.ts";
import type { Operation, Value } from "../../../ast/operation.ts";
import { shapeOf } from "../../../ast/type-queries.ts";
import { DYNAMIC } from "../../../ast/types.ts";
import { memoize } from "../../../collections/memoize.ts";
import { orList } from "../../../diagnostics/wording.ts";
import { examplePair } from "../../example.ts";
import { defineRule } from "../../rule.ts";
import { convolution, quantized } from "../examples.ts";
import { aliasRemark } from "../types/alias.ts";
import { shapeMisfit } from "../types/shape-fit.ts";
import { storedAs, uniformTypeOf } from "../types/uniform.ts";
import { ofChannel, REFUSED } from "../wording.ts";
import { isLayer, isRefused, layerOf } from "./layer.ts";

export const layerStorage = defineRule({
  id: "quant/layer-storage",
  severity: "error",
  verifier: false,
  runtime: true,
  summary: "The weights and the result of a TFLite layer have types that the kernel for its input takes.",
  why: "The converter checks each operand against a list of its own, and not the combination. The interpreter refuses a layer that was only partly quantized, such as one with a quantized input and float weights. Some convolutions take integer weights of the wrong type, and read their bytes as another.",
  examples: examplePair(
    (weights) => convolution({ weights }),
    "tensor<2x1x1x2xf32>",
    quantized("2x1x1x2", "i8", "0.02"),
  ),
  ops: isLayer,
  local: true,
  check(op, { report }) {
    const layer = layerOf(op);
    if (!layer) return;
    const { kernel, input, weights } = layer;
    const sides = [
      { name: "weights", part: weights.part, storage: weights.storage, allowed: kernel.weights },
      { name: "result", part: { result: 0 }, storage: storedAs(op.results[0]), allowed: kernel.result },
    ];
    const side = sides.find(({ storage, allowed }) => isRefused(storage, allowed));
    if (!side) return;
    report({
      op,
      part: side.part,
      message: `${op.name} has ${input.storage} input and ${side.storage} ${side.name}, but its kernel for ${input.storage} takes ${orList(side.allowed)} ${side.name}`,
      notes: [side.name === "weights" ? `${REFUSED}, or misreads the bytes of its weights` : REFUSED],
      help: `use ${side.allowed[0]} ${side.name}, or ${input.type ? "dequantize the input and keep the whole layer in float" : "quantize the whole layer"}`,
    });
  },
});

/** The converter also uses fully_connected to multiply two activations, and those do have zero points. */
function isActivation(value: Value | undefined): boolean {
  const producer = producerOf(value);
  if (!producer || producer.operands.length === 0) return false;
  return !(producer.name === "tfl.quantize" && constantOpOf(producer.operands[0]));
}

export const weightZeroPoint = defineRule({
  id: "quant/weight-zero-point",
  severity: "error",
  verifier: false,
  runtime: true,
  summary: "Signed weights of a TFLite layer have zero point 0.",
  why: "TFLite's specification makes weights symmetric. The int8 and int16 kernels of conv_2d refuse any other zero point, which is an error. Most other kernels ignore it and compute a wrong result, which is a warning; fully_connected honours a single one, but accelerators need not.",
  examples: examplePair(
    (zeroPoint) => convolution({ weights: quantized("2x1x1x2", "i8", `0.02:${zeroPoint}`) }),
    "5",
    "0",
  ),
  ops: isLayer,
  check(op, { module, report }) {
    const layer = layerOf(op);
    const type = layer?.weights.type;
    const channel = type?.storage.signed ? type.zeroPoints.findIndex((each) => each !== 0) : -1;
    if (!layer || !type || channel < 0) return;
    const { facts, kernel, input, weights } = layer;
    const honoured = facts.honoursWeightZeroPoint && input.type && type.zeroPoints.length === 1;
    if (honoured && isActivation(weights.value)) return;
    const refused = kernel.refuses?.includes("weight-zero-point");
    const tolerated = honoured
      ? "the CPU kernel honours it, but it breaks the specification that accelerators rely on"
      : "the kernel ignores it, and computes a wrong result";
    report({
      op,
      part: weights.part,
      severity: refused ? "error" : "warning",
      message: `weight zero point${ofChannel(channel, type.zeroPoints.length)} of ${op.name} is ${type.zeroPoints[channel]}, but must be 0`,
      related: aliasRemark(module, type, "the zero point"),
      notes: [refused ? REFUSED : tolerated],
      help: `quantize the weights symmetrically, with scale = largest magnitude / ${type.storage.max}`,
    });
  },
});

const perAxis = (axis: string) =>
  convolution({
    weights: quantized("2x1x1x2", "i8", `:${axis}, {0.02, 0.04}`),
    bias: quantized("2", "i32", ":0, {0.01, 0.02}"),
  });

export const weightAxis = defineRule({
  id: "quant/weight-axis",
  severity: "error",
  verifier: false,
  runtime: true,
  summary:
    "Per-axis weights of a TFLite layer have their scales along the output channels, and an input that is not uint8.",
  why: "The kernels apply scale N to output channel N, whatever axis the type names: that is axis 3 for depthwise_conv_2d, and 0 for the others. Another number of scales is an error: they refuse it, or an older fully_connected reads past the end. Where the wrong axis happens to have the right size they compute a wrong result, which is a warning; so does a depthwise_conv_2d on floats whose weights have a single scale.",
  examples: examplePair(perAxis, "3", "0"),
  ops: isLayer,
  local: true,
  check(op, { module, report }) {
    const layer = layerOf(op);
    const { type, value, part, storage } = layer?.weights ?? {};
    if (!layer || !type || !value) return;
    const { facts, kernel, input } = layer;
    const channels = shapeOf(value.type)?.[facts.axis] ?? DYNAMIC;
    if (type.scales.length === 1 && kernel.needsChannelScales && channels > 1) {
      return report({
        op,
        part,
        severity: "warning",
        message: `weights of ${op.name} have one scale, but its kernel for float input reads one for each of the ${channels} channels`,
        notes: ["the kernel reads past the end of the scales, and computes a wrong result"],
        help: `quantize the weights along axis ${facts.axis}`,
      });
    }
    if (type.scales.length === 1 || shapeMisfit(value.type)) return;
    if (input.storage === "u8" || (input.type && storage === "u8")) {
      return report({
        op,
        part,
        message: `${op.name} has per-axis weights, but its uint8 kernel takes only one scale`,
        notes: [REFUSED],
        help: "quantize the layer to int8, or give the weights a single scale",
      });
    }
    if (type.axis === facts.axis) return;
    const refused = input.type && channels !== DYNAMIC && channels !== type.scales.length;
    report({
      op,
      part,
      severity: refused ? "error" : "warning",
      message: `weights of ${op.name} have their scales along axis ${type.axis}, but the output channels are axis ${facts.axis}`,
      related: aliasRemark(module, type, "the axis"),
      notes: [
        refused
          ? `TFLite cannot run this op: it has ${type.scales.length} scales for ${channels} output channels`
          : `the kernel applies the scales along axis ${facts.axis} all the same, and computes a wrong result`,
      ],
      help: `quantize the weights along axis ${facts.axis}`,
    });
  },
});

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
  verifier: false,
  runtime: true,
  summary: "The int8 weights of a TFLite layer lie in -127 to 127.",
  why: "TFLite's specification leaves out -128, so that kernels and accelerators can add two products in 16 bits. Nothing checks it. Weights whose type already has the narrow range, or whose values are elided, are not read.",
  examples: examplePair(constantWeights, "-128", "-127"),
  ops: isLayer,
  check(op, { report }) {
    const { input, weights } = layerOf(op) ?? {};
    if (input?.storage !== "i8" || weights?.storage !== "i8" || weights.type?.storage.min !== -128) return;
    const constant = producerOf(weights.value);
    if (!constant || !holdsLowestInt8(constant)) return;
    report({
      op,
      part: weights.part,
      message: `weights of ${op.name} hold -128, but must lie in -127 to 127`,
      notes: ["kernels that rely on the specification may overflow"],
      help: "quantize the weights with the narrow range, as i8<-127:127>",
    });
  },
});

export const perAxisActivation = defineRule({
  id: "quant/per-axis-activation",
  severity: "warning",
  verifier: false,
  runtime: true,
  summary: "The input and the result of a TFLite layer have one scale each.",
  why: "Only weights and biases may be quantized per axis. The kernels read an activation's scale from a field that is 0 when there are several, and compute a wrong result or stop.",
  examples: examplePair(
    (scales) => convolution({ result: quantized("1x4x4x2", "i8", scales) }),
    ":3, {0.25, 0.5}",
    "0.5",
  ),
  ops: isLayer,
  local: true,
  check(op, { report }) {
    const input = layerOf(op)?.input;
    if (!input) return;
    const sides = [
      { name: "input", part: input.part, type: input.type },
      { name: "result", part: { result: 0 }, type: uniformTypeOf(op.results[0]) },
    ];
    const side = sides.find(({ type }) => type && type.scales.length > 1);
    if (!side) return;
    report({
      op,
      part: side.part,
      message: `${side.name} of ${op.name} has ${side.type?.scales.length} scales, but the kernel reads just one for an activation`,
      help: "quantize activations per tensor",
    });
  },
});
