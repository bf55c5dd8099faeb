import { isFromFlatbuffer } from "../../analysis/flatbuffer.ts";
import { kernelCallOf } from "../../analysis/tflite-kernel.ts";
import { bitWidth } from "../../ast/type-queries.ts";
import { DYNAMIC } from "../../ast/types.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { highestVersion, isAmong, kernelTable, newerRegistry } from "../../targets/kernel-table.ts";
import { forBuiltins, onKernelCalls, reachesKernel } from "../checks/kernel/builtins.ts";
import { finishedUnary, quantizedTo } from "../checks/kernel/examples.ts";
import { firstMisfit, kernelMismatch } from "../checks/kernel/mismatch.ts";
import { isInNewerKernel, supportFor, wasTried } from "../checks/kernel/support.ts";
import { REFUSED } from "../checks/quant/wording.ts";
import { examplePair } from "../example.ts";
import { defineRule, type RuleContext } from "../rule.ts";

/** Zero has the same bytes in every type, if there are enough of them. */
const isHarmlessZero = ({ numbers, element }: Part): boolean =>
  numbers?.every((each) => each === 0) === true && ((element && bitWidth(element)) ?? 0) >= 32;

/** One small number is read together with the bytes after it, which in a file are mostly padding of zeros. */
const mayBeReadRight = ({ count, numbers: [only = 0] = [], element }: Part): boolean =>
  count === 1 && (only === 0 || (element?.kind === "integer" && only > 0));

/** Many kernels read an index as i32 whatever its type. Only the low half of an i64 can then be right. */
const misreadIndex = onKernelCalls(({ row, tensors }, op) => {
  const culprit = tensors.find(
    (tensor) =>
      row.slots[tensor.slot]?.index &&
      tensor.part.place.role === "operand" &&
      !/^[iu](32|64)$/.test(tensor.type) &&
      !isHarmlessZero(tensor.part) &&
      !isAmong(row.sound, [tensor]) &&
      isAmong(row.runs, [tensor]),
  );
  if (!culprit || op.name === "tfl.reshape") return undefined;
  const mayRun = mayBeReadRight(culprit.part);
  const effect = mayRun ? "which is right only by chance" : "and then mostly fails on the numbers that it finds";
  return {
    ...kernelMismatch(culprit, tensors, row, "its kernel"),
    severity: mayRun ? "warning" : "error",
    notes: [`the kernel reads its bytes as i32, ${effect}`],
  };
});

/** The verifier takes any multiple of this size. */
function bitcastFillsElements(op: OpView) {
  const at = op.operand(0);
  const [from, to] = [at, op.result()].map(({ element }) => element && Math.max(8, bitWidth(element) ?? Number.NaN));
  const size = at.size(-1);
  if (!from || !to || to <= from || size === DYNAMIC || size * from === to || !isFromFlatbuffer(op.node))
    return undefined;
  const message = `last axis of the input of ${op.name} has size ${size}, but ${to / from} of its elements make one of the result`;
  return { at, message, notes: [REFUSED], help: `reshape the input so that its last axis has size ${to / from}` };
}

function hasKernel(op: OpView, context: RuleContext) {
  if (!highestVersion(newerRegistry(), op.name)) {
    return {
      message: `${op.name} is in TFLite's schema, but the interpreter has no kernel for it`,
      notes: ["the model loads only in a runtime that registers its own"],
      help: "convert with tf.lite.OpsSet.TFLITE_BUILTINS, so that the op becomes one of TFLite's own",
    };
  }
  return takesTypes(op, context);
}

function takesTypes(op: OpView, { targets }: RuleContext) {
  const call = kernelCallOf(op);
  if (!call || !wasTried("interpreter", call) || supportFor(call, op, targets) || !reachesKernel(op)) return undefined;
  const culprit = firstMisfit(call.row.runs, call.tensors);
  const notes = [`the interpreter of ${kernelTable("interpreter").upstream} refuses this op, or aborts`];
  if (isInNewerKernel(call, op)) {
    notes.push(
      `the kernel in ${newerRegistry().upstream} would take it, but the op's definition there does not list it`,
    );
  }
  return culprit && { ...kernelMismatch(culprit, call.tensors, call.row, "its kernel"), notes };
}

export const tfliteKernel = defineRule({
  id: "op/tflite-kernel",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  coversOps: true,
  summary: "The TFLite interpreter has a kernel for each op of a finished model, in its combination of types.",
  why: "The converter checks each operand against a list of its own, and a quantizer that rewrites the file checks nothing. The interpreter then fails when it allocates the tensors, or only when it is invoked. The combinations were measured on the interpreter, with XNNPACK and without. Before the file is written, only quantized ops are held to them.",
  references: ["litert:tflite/core/kernels/register.cc"],
  examples: examplePair((storage) => finishedUnary("tfl.hard_swish", quantizedTo(storage)), "i16", "i8"),
  checks: (name, dialects) => {
    if (name === "tfl.bitcast") return [takesTypes, bitcastFillsElements];
    if (name === "tfl.custom") return takesTypes;
    return [forBuiltins(hasKernel), misreadIndex].flatMap((checksOf) => checksOf(name, dialects) ?? []);
  },
});
