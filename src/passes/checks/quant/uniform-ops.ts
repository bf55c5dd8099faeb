// The tf.Uniform* ops, which take their scales and zero points as operands.
import type { OpView } from "../../../dialects/op-view.ts";
import { exampleOf } from "../../example.ts";
import type { Findings } from "../../finding.ts";
import type { Check } from "../../rule.ts";
import { firstFinding } from "../combine.ts";
import { uniformFacts } from "./tf-facts.ts";

const uniformTensors = (op: OpView) =>
  (uniformFacts(op.name) ?? []).map((facts) => ({
    facts,
    data: facts.data === undefined ? op.result() : op.operand(facts.data),
    scales: op.operand(facts.scales),
    zeroPoints: op.operand(facts.scales + 1),
    axis: op.attribute(`${facts.prefix}quantization_axis`),
    min: op.attribute(`${facts.prefix}quantization_min_val`),
    max: op.attribute(`${facts.prefix}quantization_max_val`),
  }));

/** A quantized operand or result, with its parameters. */
export type UniformTensor = ReturnType<typeof uniformTensors>[number];

/** The `checks` of a rule about every quantized tensor of these ops. */
export const onUniformTensors =
  (check: (tensor: UniformTensor, op: OpView) => Findings) =>
  (name: string): Check | undefined =>
    uniformFacts(name) && ((op) => firstFinding(op.once(uniformTensors), (tensor) => check(tensor, op)));

export function uniformQuantize({ scales = "tensor<f32>", zeroPoints = "tensor<i32>", axis = "-1", max = "127" }) {
  const attributes = `quantization_axis = ${axis} : i64, quantization_min_val = -128 : i64, quantization_max_val = ${max} : i64`;
  const operands = ["tensor<4x2xf32>", scales, zeroPoints];
  return exampleOf("tf.UniformQuantize", operands, "tensor<4x2x!tf_type.qint8>", attributes);
}

export const uniformQuantizeAlong = (axis: string) =>
  uniformQuantize({ scales: "tensor<2xf32>", zeroPoints: "tensor<2xi32>", axis });
