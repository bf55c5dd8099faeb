import { compatibleShapes } from "../../ast/type-queries.ts";
import { orList } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { uniformQuantizeAlong } from "../checks/quant/examples.ts";
import { slicedAlong } from "../checks/quant/slices.ts";
import { onUniformTensors, type UniformTensor } from "../checks/quant/uniform-ops.ts";
import { conflict, unmet } from "../checks/requirement.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";
import { allowedAxes } from "./uniform-axis/allowed-axes.ts";

function takesAxis({ facts, data, axis, scales }: UniformTensor, op: OpView) {
  const along = axis.integer;
  if (along === undefined || along === -1) return undefined;
  const axes = allowedAxes(op, facts);
  if (along < -1 || axes?.includes(along) === false) {
    const allowed = axes ? orList(axes.map(String)) : "-1, or an axis counted from the front";
    const help = `use -1 for one scale${axes?.length === 1 ? "" : ", or the axis of the channels"}`;
    return { at: axis, message: `${axis.name} of ${op.name} is ${along}, but its kernel takes ${allowed}`, help };
  }
  const weightAxis = facts.perAxisOnlyWith && op.attribute(`${facts.perAxisOnlyWith}quantization_axis`);
  if (!weightAxis || weightAxis.integerOr(-1) !== -1) return slicedAlong(data, axis, [scales]);
  const help = "give the output one scale, or the weights one for each channel";
  return unmet(axis, `must be -1 where ${weightAxis.name} is -1`, help, `is ${along}`);
}

function limitsMatchScales({ facts: { limits }, scales }: UniformTensor, op: OpView) {
  const parts = limits === undefined ? [] : [op.operand(limits), op.operand(limits + 1)];
  const limit = parts.find(({ shape }) => !compatibleShapes(shape, scales.shape));
  const help = "pass one limit for each scale; the kernel does not broadcast them";
  return limit && conflict(limit, "must have the shape of", scales, help);
}

export const uniformAxis = defineRule({
  id: "quant/uniform-axis",
  severity: "error",
  stage: "runtime",
  summary: "The axis of a tf.Uniform* op is one that its kernel takes, with one scale for each slice along it.",
  why: "The verifier never compares the parameters with the tensor that they describe. The kernel does, and fails. A product or a convolution takes only the axis of its output channels, and on the output only if the weights have it too. The limits of a clip have the shape of its scales.",
  references: ["tensorflow:tensorflow/core/kernels/uniform_quant_ops/tensor_utils.cc"],
  examples: examplePair(uniformQuantizeAlong, "0", "1"),
  checks: onUniformTensors((tensor, op) => takesAxis(tensor, op) ?? limitsMatchScales(tensor, op)),
});
