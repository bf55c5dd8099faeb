// Convolutions and fully connected layers: the ops that apply weights and a bias to an input.
import type { Operation } from "../../../ast/operation.ts";
import { storedAs, uniformTypeOf } from "../types/uniform.ts";
import { tfliteFacts } from "./facts.ts";

export const isLayer = (opName: string): boolean => tfliteFacts(opName)?.weighted[opName] !== undefined;

function operandOf(op: Operation, operand: number) {
  const value = op.operands[operand];
  return { value, part: { operand }, storage: storedAs(value), type: uniformTypeOf(value) };
}

/** Undefined where the op has no kernel for its input type, which is for the op tables to report. */
export function layerOf(op: Operation) {
  const facts = tfliteFacts(op.name)?.weighted[op.name];
  if (!facts) return undefined;
  const input = operandOf(op, facts.operands.input);
  const kernel = input.storage && (input.type || input.storage === "f32") ? facts.kernels[input.storage] : undefined;
  if (!kernel) return undefined;
  return {
    facts,
    kernel,
    input,
    weights: operandOf(op, facts.operands.weights),
    bias: operandOf(op, facts.operands.bias),
  };
}

/** Kernels for 16-bit floats live in delegates, of which nothing is known here. */
export const isRefused = (storage: string | undefined, allowed: readonly string[]): storage is string =>
  storage !== undefined && !/^(f16|bf16)$/.test(storage) && !allowed.includes(storage);
