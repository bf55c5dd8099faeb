// The tf.Uniform* ops, which take their scales and zero points as operands.
import { constantOf } from "../../../analysis/constants.ts";
import { asInteger } from "../../../ast/attribute-queries.ts";
import { storageRange } from "../../../ast/make-type.ts";
import type { Operation, Value } from "../../../ast/operation.ts";
import { compatibleShapes, dataTypeOf, elementCount, shapeOf, showType } from "../../../ast/type-queries.ts";
import { showReal } from "../../../diagnostics/real-numbers.ts";
import { orList } from "../../../diagnostics/wording.ts";
import { exampleOf, examplePair } from "../../example.ts";
import { defineRule, type Finding } from "../../rule.ts";
import { allowedAxes } from "./allowed-axes.ts";
import { uniformFacts } from "./facts.ts";
import { sliceCountFault } from "./slices.ts";

const isUniformOp = (name: string): boolean => uniformFacts(name) !== undefined;

/** The quantized tensors of an op, each with its parameters. */
function tensorsOf(op: Operation) {
  return (uniformFacts(op.name) ?? []).map((facts) => {
    const attribute = (name: string, absent?: number) => {
      const full = `${facts.prefix}quantization_${name}`;
      return {
        name: full,
        part: { attribute: full },
        value: op.attributes.has(full) ? asInteger(op.attributes.get(full)) : absent,
      };
    };
    const operand = (name: string, index: number) => ({
      name: facts.prefix + name,
      part: { operand: index },
      value: op.operands[index],
    });
    return {
      facts,
      data: facts.data === undefined ? op.results[0] : op.operands[facts.data],
      axis: attribute("axis", -1),
      min: attribute("min_val"),
      max: attribute("max_val"),
      scales: operand("scales", facts.scales),
      zeroPoints: operand("zero_points", facts.scales + 1),
    };
  });
}

function quantizing({ scales = "tensor<f32>", zeroPoints = "tensor<i32>", axis = "-1", max = "127" }): string {
  const limits = `quantization_min_val = -128 : i64, quantization_max_val = ${max} : i64`;
  const operands = ["tensor<4x2xf32>", scales, zeroPoints];
  return exampleOf(
    "tf.UniformQuantize",
    operands,
    "tensor<4x2x!tf_type.qint8>",
    `quantization_axis = ${axis} : i64, ${limits}`,
  );
}

const perChannel = (axis: string) => quantizing({ scales: "tensor<2xf32>", zeroPoints: "tensor<2xi32>", axis });

export const uniformParameterShape = defineRule({
  id: "quant/uniform-parameter-shape",
  severity: "error",
  verifier: true,
  summary: "The scales and zero points of a tf.Uniform* op are scalars for axis -1, and else two lists of one length.",
  why: "Axis -1 means one scale for the whole tensor, not the last axis. TensorFlow's verifier rejects parameters of any other rank or length.",
  examples: examplePair(perChannel, "-1", "1"),
  ops: isUniformOp,
  local: true,
  check(op, { report }) {
    for (const { axis, scales, zeroPoints } of tensorsOf(op)) {
      if (axis.value === undefined) continue;
      const rank = axis.value === -1 ? 0 : 1;
      for (const { name, part, value } of [scales, zeroPoints]) {
        const found = shapeOf(value?.type)?.length ?? rank;
        if (found === rank) continue;
        return report({
          op,
          part,
          message: `${name} of ${op.name} has rank ${found}, but must have rank ${rank} where ${axis.name} is ${axis.value}`,
          help:
            rank === 0
              ? `pass a scalar, or set ${axis.name} to the axis of the channels`
              : `pass one value for each slice, or set ${axis.name} to -1`,
        });
      }
      const [scaleCount, zeroPointCount] = [scales, zeroPoints].map(({ value }) => elementCount(value?.type));
      if (scaleCount === undefined || zeroPointCount === undefined || scaleCount === zeroPointCount) continue;
      const message = `${zeroPoints.name} of ${op.name} has length ${zeroPointCount}, but ${scales.name} has ${scaleCount}`;
      return report({ op, part: zeroPoints.part, message, help: "pass one zero point for each scale" });
    }
  },
});

type Tensor = ReturnType<typeof tensorsOf>[number];

function axisFault(
  op: Operation,
  { facts, data, axis, scales }: Tensor,
  tensors: readonly Tensor[],
): Finding | undefined {
  if (axis.value === undefined || axis.value === -1) return undefined;
  const axes = allowedAxes(op, facts);
  if (axis.value < -1 || axes?.includes(axis.value) === false) {
    const allowed = axes ? orList(axes.map(String)) : "-1, or an axis counted from the front";
    const message = `${axis.name} of ${op.name} is ${axis.value}, but its kernel takes ${allowed}`;
    return { op, part: axis.part, message, help: "use -1 for one scale, or the axis of the output channels" };
  }
  const weights = tensors.find((each) => each.facts.prefix === facts.perAxisOnlyWith)?.axis;
  if (weights?.value === -1) {
    const message = `${axis.name} of ${op.name} is ${axis.value}, but must be -1 where ${weights.name} is -1`;
    return { op, part: axis.part, message, help: "give the output one scale, or the weights one for each channel" };
  }
  return sliceCountFault(op, data, { name: axis.name, value: axis.value }, [scales]);
}

function limitsFault(op: Operation, { facts: { limits }, scales }: Tensor): Finding | undefined {
  const expected = scales.value?.type;
  if (limits === undefined || !expected) return undefined;
  for (const [offset, name] of ["min", "max"].entries()) {
    const operand = limits + offset;
    const type = op.operands[operand]?.type;
    if (!type || compatibleShapes(shapeOf(type), shapeOf(expected))) continue;
    const message = `${name} of ${op.name} is ${showType(type)}, but must have the shape of ${scales.name}, ${showType(expected)}`;
    return {
      op,
      part: { operand },
      message,
      help: "pass one limit for each scale; the kernel does not broadcast them",
    };
  }
  return undefined;
}

export const uniformAxis = defineRule({
  id: "quant/uniform-axis",
  severity: "error",
  verifier: false,
  summary: "The axis of a tf.Uniform* op is one that its kernel takes, with one scale for each slice along it.",
  why: "The verifier never compares the parameters with the tensor that they describe. The kernel does, and fails. A product or a convolution takes only the axis of its output channels, and on the output only if the weights have it too. The limits of a clip have the shape of its scales.",
  examples: examplePair(perChannel, "0", "1"),
  ops: isUniformOp,
  local: true,
  check(op, { report }) {
    const tensors = tensorsOf(op);
    for (const tensor of tensors) {
      const finding = axisFault(op, tensor, tensors) ?? limitsFault(op, tensor);
      if (finding) return report(finding);
    }
  },
});

function storageOf(value: Value | undefined) {
  const element = dataTypeOf(value);
  const [name, sign, width] = (element?.kind === "tf" && /^q(u?)int(\d+)$/.exec(element.name)) || [];
  return name ? { name, ...storageRange(sign === "", Number(width)) } : undefined;
}

export const uniformLimits = defineRule({
  id: "quant/uniform-limits",
  severity: "warning",
  verifier: false,
  summary: "The quantization limits of a tf.Uniform* op are in order, and inside the storage type.",
  why: "Nothing checks them. The kernel clamps to the limits and then casts, so with 0 to 255 in qint8 every large value wraps round to a negative one, and with the limits reversed all values become one.",
  examples: examplePair((max) => quantizing({ max }), "255", "127"),
  ops: isUniformOp,
  local: true,
  check(op, { report }) {
    for (const { data, min, max } of tensorsOf(op)) {
      const storage = storageOf(data);
      if (!storage || min.value === undefined || max.value === undefined) continue;
      const help = `use limits from ${storage.min} to ${storage.max}, the lower one first`;
      const outside = [max, min].find(({ value = 0 }) => value < storage.min || value > storage.max);
      if (outside) {
        const message = `${outside.name} of ${op.name} is ${outside.value}, but ${storage.name} holds ${storage.min} to ${storage.max}`;
        return report({ op, part: outside.part, message, notes: ["values beyond the storage type wrap round"], help });
      }
      if (min.value <= max.value) continue;
      const message = `${min.name} of ${op.name} is ${min.value}, which is above ${max.name}, ${max.value}`;
      return report({ op, part: min.part, message, notes: ["every value is clamped to the same number"], help });
    }
  },
});

export const uniformScale = defineRule({
  id: "quant/uniform-scale",
  severity: "error",
  verifier: false,
  summary: "The constant scales of a tf.Uniform* op are positive.",
  why: "Most of these kernels refuse any other scale, which is an error. UniformQuantize does not, and returns saturated or sign-flipped values, which is a warning.",
  examples: examplePair((scale) => quantizing({ scales: `dense<${scale}> : tensor<f32>` }), "0.0", "0.5"),
  ops: isUniformOp,
  check(op, { report }) {
    for (const { facts, scales } of tensorsOf(op)) {
      const constant = constantOf(scales.value);
      const scale = constant?.values.find((each) => !(each > 0));
      if (!constant || scale === undefined) continue;
      return report({
        op,
        part: scales.part,
        severity: facts.takesAnyScale ? "warning" : "error",
        message: `${scales.name} of ${op.name} holds ${showReal(scale)}, but a scale must be positive`,
        related: [{ op: constant.op, message: "the scale is set here" }],
        notes: [facts.takesAnyScale ? "the kernel runs, and its values mean nothing" : "the kernel refuses it"],
        help: "compute the scale as (max - min) / steps, from a range of some width",
      });
    }
  },
});

export const uniformZeroPoint = defineRule({
  id: "quant/uniform-zero-point",
  severity: "warning",
  verifier: false,
  summary: "The constant zero points of a tf.Uniform* op lie between its quantization limits.",
  why: "Nothing checks them. With the zero point outside, real 0 cannot be stored, and the values around it saturate.",
  examples: examplePair((zeroPoint) => quantizing({ zeroPoints: `dense<${zeroPoint}> : tensor<i32>` }), "128", "-128"),
  ops: isUniformOp,
  check(op, { report }) {
    for (const {
      zeroPoints,
      min: { value: min },
      max: { value: max },
    } of tensorsOf(op)) {
      const constant = constantOf(zeroPoints.value);
      if (!constant || min === undefined || max === undefined || min > max) continue;
      const zeroPoint = constant.values.find((each) => each < min || each > max);
      if (zeroPoint === undefined) continue;
      return report({
        op,
        part: zeroPoints.part,
        message: `${zeroPoints.name} of ${op.name} holds ${zeroPoint}, but its quantization limits are ${min} to ${max}`,
        related: [{ op: constant.op, message: "the zero point is set here" }],
        notes: ["real 0 cannot be stored, and the values around it saturate"],
        help: "widen the real range to include 0, and compute the zero point for these limits",
      });
    }
  },
});
