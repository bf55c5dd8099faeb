import { isFromFlatbuffer } from "../../analysis/flatbuffer.ts";
import { kernelCallOf } from "../../analysis/tflite-kernel.ts";
import { type KernelCall, kernelTypeOf } from "../../analysis/tflite-slots.ts";
import { usesOf } from "../../analysis/uses.ts";
import { entryBlock } from "../../ast/navigation.ts";
import type { Module } from "../../ast/operation.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { isAmong, kernelRow } from "../../targets/kernel-table.ts";
import { forBuiltins, isKept } from "../checks/kernel/builtins.ts";
import { breachesOn, breachFinding } from "../checks/kernel/demands.ts";
import { finishedUnary, quantizedTo } from "../checks/kernel/examples.ts";
import { microNote } from "../checks/kernel/micro.ts";
import { firstMisfit, kernelMismatch } from "../checks/kernel/mismatch.ts";
import { wasTried } from "../checks/kernel/support.ts";
import {
  INPUT_WEIGHTS,
  LAYER_NORMS,
  PEEPHOLES,
  PROJECTION_BIAS,
  PROJECTION_WEIGHTS,
} from "../checks/tfl/lstm-operands.ts";
import { isGiven } from "../checks/tfl/ops.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { type Check, defineRule } from "../rule.ts";

const FULL_INTEGER = "quantize the whole model to int8 with a representative dataset, or leave all of it in float";

/** Float input with quantized weights, as dynamic-range quantization makes it. */
function hybrid({ tensors }: KernelCall, op: OpView): Finding | undefined {
  const input = tensors.find(({ part, type }) => part.place.role === "operand" && type === "f32");
  const weights = tensors.find(({ part, type }) => part.place.role === "operand" && /^q[iu][248]$/.test(type));
  if (!input || !weights || op.result().element?.text !== "f32") return undefined;
  const message = `${op.name} has float input and quantized weights, but TFLite Micro has no hybrid kernels`;
  return { at: weights.part, message, help: FULL_INTEGER };
}

const LSTM_EXTRAS = [...PEEPHOLES, PROJECTION_WEIGHTS, PROJECTION_BIAS, ...LAYER_NORMS];

function lstmVariant(op: OpView): Finding | undefined {
  if (op.name !== "tfl.unidirectional_sequence_lstm") return undefined;
  const [gate, extra] = [op.operand(INPUT_WEIGHTS[0]), LSTM_EXTRAS.map((at) => op.operand(at)).find(isGiven)];
  if (isGiven(gate) && !extra) return undefined;
  return {
    at: extra ?? gate,
    message: `${op.name} ${extra ? "has" : "lacks"} ${(extra ?? gate).name}, but TFLite Micro has only the standard LSTM`,
    help: "use an LSTM with all four gates, and without peepholes, projection or layer norms",
  };
}

function refusal(call: KernelCall, op: OpView): Finding | undefined {
  const row = kernelRow("micro", op.name);
  if (!row) return undefined;
  const culprit = firstMisfit(row.runs, call.tensors);
  if (culprit) return hybrid(call, op) ?? kernelMismatch(culprit, call.tensors, row, "TFLite Micro's kernel");
  // Some kernels do not notice, and read the weights as floats.
  const unnoticed = !isAmong(row.sound, call.tensors) && hybrid(call, op);
  if (unnoticed) return unnoticed;
  const [breach] = breachesOn("micro", call, op);
  if (breach?.outcome !== "refused") return undefined;
  return { ...breachFinding(breach), message: `on TFLite Micro, ${breach.message}` };
}

const hasMicroKernel: Check = (op, context) => {
  const call = kernelCallOf(op);
  if (!call) return undefined;
  if (!wasTried("micro", call)) {
    context.uncheckedOn("tflite-micro", op);
    return undefined;
  }
  const found = lstmVariant(op) ?? refusal(call, op);
  if (!found || !isKept(op)) return undefined;
  return { ...found, notes: [microNote("refuses the op or aborts, often only when it is invoked")] };
};

/** Micro cannot size a string, so it refuses even one that no kernel reads. */
function* stringInputs({ ops }: Module): Iterable<Finding> {
  const main = ops.find(({ name }) => name === "func.func");
  for (const at of (main && isFromFlatbuffer(main) && entryBlock(main, 0)?.args) || []) {
    const isReportedOnUse = usesOf(at).some(({ op }) => op.name.startsWith("tfl.") && op.regions.length === 0);
    if (kernelTypeOf(dataTypeOf(at)) !== "string" || isReportedOnUse) continue;
    yield {
      at,
      message: "an input of the model is a string, which TFLite Micro cannot allocate",
      help: "pass numbers instead",
    };
  }
}

export const microKernel = defineRule({
  id: "target/micro-kernel",
  severity: "error",
  stage: "target",
  targets: ["tflite-micro"],
  summary: "On tflite-micro, each builtin must have types and quantization parameters that Micro's kernel takes.",
  why: "Micro's kernels take fewer types than TFLite's: hardly any uint8, no strings, and no hybrid layers. Many find out only when they are invoked, and some abort without a message, such as a plain int16 add or a fully_connected whose weights have a zero point. The combinations were measured on Micro's reference kernels.",
  references: ["tflite-micro:tensorflow/lite/micro/kernels"],
  examples: examplePair((storage) => finishedUnary("tfl.relu", quantizedTo(storage)), "u8", "i8"),
  checks: forBuiltins(hasMicroKernel),
  checkModule: stringInputs,
});
