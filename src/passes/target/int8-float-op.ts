import {
  FLOAT_REASONS,
  floatActivationsOf,
  floatReasonOf,
  floatSourceOf,
  isFloat,
  widensWeights,
} from "../../analysis/float-regions.ts";
import { usesOf } from "../../analysis/uses.ts";
import { definingOp } from "../../ast/navigation.ts";
import type { Value } from "../../ast/operation.ts";
import { showType } from "../../ast/type-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { forBuiltins, isKept } from "../checks/kernel/builtins.ts";
import { finishedUnary, quantizedTo } from "../checks/kernel/examples.ts";
import { examplePair } from "../example.ts";
import type { Finding, RelatedPlace } from "../finding.ts";
import { defineRule } from "../rule.ts";

const FULL_INTEGER = "convert with a representative dataset and supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS_INT8]";

const isModelInput = (value: Value | undefined) => value !== undefined && definingOp(value) === undefined;
const isModelOutput = (value: Value | undefined) =>
  value !== undefined && usesOf(value).some(({ op }) => op.name === "func.return");

const atBorder = (end: "input" | "output", op: OpView): Finding => ({
  severity: "note",
  message: `${op.name} converts the model's float ${end}, and runs on the host`,
  help: `set converter.inference_${end}_type = tf.int8 to leave this to the caller`,
});

/** All the ops that float data passes through have one cause, which is where it becomes float. */
function causeOfFloat(op: OpView): RelatedPlace | undefined {
  const source = floatSourceOf(floatActivationsOf(op.node)[0] ?? op.result().value);
  if (!source) return undefined;
  const maker = definingOp(source);
  if (!maker) return { at: source, message: "this float input is never quantized" };
  return { at: maker, message: `the data becomes float at this ${maker.name}` };
}

const REMEDIES = {
  hybrid: FULL_INTEGER,
  custom: "move it out of the model, or express it with builtins",
  noKernel: "replace it by ops that have an int8 kernel, or move it out of the model",
  skipped: FULL_INTEGER,
};

function computesInIntegers(op: OpView): Finding | undefined {
  const at = [...op.operands, ...op.results].find(isFloat);
  if (!at || !isKept(op) || widensWeights(op.node)) return undefined;
  // Inside the model these two only mark the ends of a float stretch, whose ops are reported.
  if (op.name === "tfl.quantize") return isModelInput(op.operand(0).value) ? atBorder("input", op) : undefined;
  if (op.name === "tfl.dequantize") return isModelOutput(op.result().value) ? atBorder("output", op) : undefined;
  const reason = floatReasonOf(op.node);
  const name = op.attribute("custom_code").string ?? op.name;
  return {
    at,
    message: `${name} computes in ${showType(at.element ?? at.type)}: ${FLOAT_REASONS[reason]}`,
    help: REMEDIES[reason],
    cause: causeOfFloat(op),
  };
}

/** These only pass tensors to a subgraph, whose ops are checked. */
const CONTROL_FLOW = new Set(["tfl.while", "tfl.if", "stablehlo.while", "stablehlo.case", "stablehlo.composite"]);

export const int8FloatOp = defineRule({
  id: "target/int8-float-op",
  severity: "error",
  stage: "target",
  targets: ["tflite-int8"],
  summary: "On tflite-int8, no op of a TFLite model computes in float.",
  why: "By default the converter silently leaves in float what it cannot quantize. An accelerator that has only integers refuses the model, or hands that op and often all that follow back to the CPU. The ops that one stretch of float data passes through are shown as one finding. A quantize of an input and a dequantize of an output are only a note.",
  references: ["litert:tflite/g3doc/performance/quantization_spec.md"],
  examples: examplePair((element) => finishedUnary("tfl.abs", element), "f32", quantizedTo("i8")),
  checks: (name, dialects) => {
    if (name === "tfl.custom") return computesInIntegers;
    return CONTROL_FLOW.has(name) ? undefined : forBuiltins(computesInIntegers)(name, dialects);
  },
});
