import { tensorTypeOf } from "../../analysis/tflite-slots.ts";
import { perTensorOf } from "../../ast/quantized.ts";
import { showReal } from "../../diagnostics/real-numbers.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { firstFinding, forOps } from "../checks/combine.ts";
import { finished } from "../checks/kernel/examples.ts";
import { quantized } from "../checks/quant/examples.ts";
import { REFUSED } from "../checks/quant/wording.ts";
import {
  BACKWARD_OFFSET,
  BIASES,
  CELL_STATE,
  INPUT_WEIGHTS,
  LAYER_NORMS,
  PEEPHOLES,
  PROJECTION_BIAS,
  PROJECTION_WEIGHTS,
  RECURRENT_WEIGHTS,
} from "../checks/tfl/lstm-operands.ts";
import { isGiven } from "../checks/tfl/ops.ts";
import { exampleOf, examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const UNIDIRECTIONAL = "tfl.unidirectional_sequence_lstm";
const BIDIRECTIONAL = "tfl.bidirectional_sequence_lstm";

function allOrNone(op: OpView, positions: readonly number[], what: string): Finding | undefined {
  const parts = positions.map((at) => op.operand(at));
  const [given, missing] = [parts.find(isGiven), parts.find((part) => part.exists && !isGiven(part))];
  if (!given || !missing) return undefined;
  const message = `${op.name} has ${given.name} but not ${missing.name}; ${what}`;
  return { at: missing, message, notes: [REFUSED], help: "give both, or neither" };
}

function gatesAreWhole(op: OpView) {
  const hasInputGate = isGiven(op.operand(INPUT_WEIGHTS[0]));
  return (
    allOrNone(op, [INPUT_WEIGHTS[0], RECURRENT_WEIGHTS[0], BIASES[0]], "the input gate is either whole or left out") ??
    allOrNone(op, PEEPHOLES.slice(hasInputGate ? 0 : 1), "every gate has a peephole, or none has") ??
    (isGiven(op.operand(PROJECTION_BIAS))
      ? allOrNone(op, [PROJECTION_BIAS, PROJECTION_WEIGHTS], "a projection needs its weights")
      : undefined)
  );
}

/** The kernel of a unidirectional LSTM compares the types of all its weights but these. */
const UNCHECKED_WEIGHTS = [1, 3];

const gatesShareTypes = (op: OpView) =>
  firstFinding([BIASES, [...INPUT_WEIGHTS, ...RECURRENT_WEIGHTS]], (forward): Finding | undefined => {
    // The importer narrows each i64 bias on its own.
    if (forward === BIASES && tensorTypeOf(op.operand(0)) === "i16") return undefined;
    const positions = op.name === BIDIRECTIONAL ? forward.flatMap((at) => [at, at + BACKWARD_OFFSET]) : forward;
    const parts = positions.map((at) => op.operand(at)).filter(tensorTypeOf);
    const usual = parts.find((part) => parts.filter((each) => tensorTypeOf(each) === tensorTypeOf(part)).length > 1);
    const at = usual && parts.find((part) => tensorTypeOf(part) !== tensorTypeOf(usual));
    if (!at) return undefined;
    const isMisread = op.name === UNIDIRECTIONAL && UNCHECKED_WEIGHTS.includes(op.operands.indexOf(at));
    return {
      at,
      severity: isMisread ? "warning" : "error",
      message: `${at.name} of ${op.name} is stored as ${tensorTypeOf(at)}, but ${usual.name} as ${tensorTypeOf(usual)}`,
      notes: [
        isMisread ? "the kernel reads the weights of all gates as one type, and computes wrong numbers" : REFUSED,
      ],
      help: "quantize all the gates in the same way, or none",
    };
  });

function extrasHaveKernelTypes(op: OpView) {
  const [input, weights] = [tensorTypeOf(op.operand(0)), tensorTypeOf(op.operand(2))];
  if (input !== "f32" && input !== "i8") return undefined;
  const wanted = [
    ...PEEPHOLES.map((at) => [at, input === "i8" ? "i16" : weights] as const),
    [PROJECTION_BIAS, input === "i8" ? "i32" : input] as const,
    ...LAYER_NORMS.map((at) => [at, input === "i8" ? "i16" : input] as const),
  ];
  return firstFinding(wanted, ([position, type]): Finding | undefined => {
    const at = op.operand(position);
    if (!type || (tensorTypeOf(at) ?? type) === type) return undefined;
    const message = `${at.name} of ${op.name} is stored as ${tensorTypeOf(at)}, but its kernel for ${input} input takes ${type}`;
    return { at, message, notes: [REFUSED], help: `store it as ${type}` };
  });
}

function cellScaleIsPowerOfTwo(op: OpView): Finding | undefined {
  const at = op.operand(CELL_STATE);
  const cell = tensorTypeOf(op.operand(0)) === "i8" ? perTensorOf(at) : undefined;
  if (!cell) return undefined;
  const exponent = Math.round(Math.log2(cell.scale));
  const highest = op.name === "tfl.lstm" ? -9 : Number.POSITIVE_INFINITY;
  if (Math.abs(Math.log2(cell.scale) - exponent) < 1e-3 && exponent <= highest) return undefined;
  return {
    at,
    message: `cell state of ${op.name} has scale ${showReal(cell.scale)}, but the integer kernel needs a power of two${exponent > highest ? `, at most 2^${highest}` : ""}`,
    notes: [REFUSED],
    help: `give the cell state the scale ${2 ** Math.min(exponent, highest)}`,
  };
}

function integerLstm(cellScale: string) {
  const [weights, bias] = [quantized("2x2", "i8", "0.02"), quantized("2", "i32", "0.002")];
  const [sequence, state] = [quantized("1x3x2", "i8", "0.1"), quantized("1x2", "i8", "0.1")];
  const times = (count: number, type: string) => Array.from({ length: count }, () => type);
  const gates = [...times(8, weights), ...times(3, "none"), ...times(4, bias), "none", "none"];
  const operands = [sequence, ...gates, state, quantized("1x2", "i16", cellScale), ...times(4, "none")];
  const attributes = 'fused_activation_function = "TANH", time_major = false';
  return finished(exampleOf(UNIDIRECTIONAL, operands, sequence, attributes));
}

export const tfliteLstm = defineRule({
  id: "op/tflite-lstm",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary:
    "The gates of a TFLite LSTM are whole and of one type, and an integer cell state has a power of two as its scale.",
  why: "The op's definition makes each gate's operands optional and types them one by one. The kernel needs them to agree, and shifts the cell state in place of multiplying it.",
  references: ["litert:tflite/kernels/lstm.cc", "litert:tflite/kernels/unidirectional_sequence_lstm.cc"],
  examples: examplePair(integerLstm, "0.0003", "0.00048828125"),
  checks: {
    ...forOps(
      ["tfl.lstm", UNIDIRECTIONAL],
      [gatesAreWhole, gatesShareTypes, extrasHaveKernelTypes, cellScaleIsPowerOfTwo],
    ),
    [BIDIRECTIONAL]: [gatesAreWhole, gatesShareTypes],
  },
});
