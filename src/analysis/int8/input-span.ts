// How far a model's inputs can move each tensor on their way to the first layers.
import { entryBlock, isPublic } from "../../ast/navigation.ts";
import type { Module, Operation, Value } from "../../ast/operation.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import { memoize } from "../../collections/memoize.ts";
import { type Operator, operatorOf } from "../arithmetic.ts";
import { layerFacts } from "../tflite-layer.ts";
import { type Calibration, calibrationIn, isConstant, largestOf } from "./steps.ts";
import { GLANCE, sampleChannels } from "./stored-weights.ts";

export interface InputSpan {
  /** The argument that the data comes from. */
  readonly input: Value;
  /** The range that the argument, or the first quantized tensor after it, was calibrated for. */
  readonly calibration: Calibration | undefined;
  /** Its width after the scaling on the way. A later tensor's own range is wider, since it must hold 0 and any offset. */
  readonly span: number;
}

const KEEPS_SPAN = new Set<Operator | undefined>([
  "move",
  "reorder",
  "slice",
  "requantize",
  "convert",
  "mean",
  "average",
  "max",
  "padWithZero",
]);

const holdsReals = (value: Value): boolean => ["float", "quantized"].includes(dataTypeOf(value)?.kind ?? "");

/** By how much an op with one varying operand can widen it. Infinity where only the type of its result tells. */
function gainOf(op: Operation): number {
  const operator = operatorOf(op);
  if (KEEPS_SPAN.has(operator) || operator === "add" || operator === "subtract") return 1;
  const factor = operator === "multiply" ? calibrationIn(op.operands.find(isConstant)) : undefined;
  return factor ? largestOf(factor) : Infinity;
}

/** A layer without a bias scales with its input, however narrow that is, so only the next layer can show the fault. */
function endsSearch(op: Operation, module: Module): boolean {
  const facts = layerFacts(op.name);
  if (!facts) return operatorOf(op) === "convolution" || operatorOf(op) === "dot";
  const bias = op.operands[facts.operands.bias];
  if (!bias || !holdsReals(bias)) return false;
  return !sampleChannels(bias, 0, module, GLANCE)?.every(({ largest }) => largest === 0);
}

const spansIn = memoize((module: Module): ReadonlyMap<Value, InputSpan> => {
  const spans = new Map<Value, InputSpan>();
  const record = (value: Value, { input, calibration, span }: InputSpan) => {
    const own = calibrationIn(value);
    if (holdsReals(value))
      spans.set(value, { input, calibration: calibration ?? own, span: Math.min(span, own?.width ?? Infinity) });
  };
  for (const op of module.ops) {
    if (op.name === "func.func" && isPublic(op)) {
      for (const input of entryBlock(op)?.args ?? []) record(input, { input, calibration: undefined, span: Infinity });
    }
    const first = op.operands.map((operand) => spans.get(operand)).find(Boolean);
    if (!first || endsSearch(op, module)) continue;
    const varying = op.operands.filter((operand) => holdsReals(operand) && !isConstant(operand));
    if (!varying.every((operand) => spans.has(operand))) continue;
    for (const result of op.results)
      record(result, { ...first, span: varying.length === 1 ? first.span * gainOf(op) : Infinity });
  }
  return spans;
});

/** Undefined for a value that has been through a layer with a bias. */
export const inputSpanOf = (value: Value | undefined, module: Module): InputSpan | undefined =>
  value && spansIn(module).get(value);
