// The tf.Uniform* ops, which take their scales and zero points as operands.
import type { OpView } from "../../../dialects/op-view.ts";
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
