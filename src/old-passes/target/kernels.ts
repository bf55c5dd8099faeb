import { allowsSoftPlacement } from "../../analysis/placement.ts";
import type { Operation } from "../../ast/operation.ts";
import { takesOp } from "../../targets/support.ts";
import type { KernelTarget } from "../../targets/target-table.ts";
import { defineRule, type Finding, type RuleContext } from "../rule.ts";
import { oneOp } from "./examples.ts";
import { targetNotes, typeRefusal, withItsTypes } from "./refusal.ts";
import { isComputation, tableVerdict, verdictOn } from "./verdict.ts";

type Device = Exclude<KernelTarget, "tflite">;

const KERNEL_NAMES = { cpu: "CPU kernel", gpu: "GPU kernel", xla: "XLA kernel", tpu: "TPU kernel" } as const;

const WITHOUT_KERNEL = {
  cpu: "run this op on a target that has it, or express it with other ops",
  gpu: "express it with ops that have a GPU kernel, or assign it to the CPU on purpose",
  xla: "move it out of the function that has jit_compile=True, or express it with other ops",
  tpu: "run it on the host with tf.compat.v1.tpu.outside_compilation, or express it with other ops",
} as const;

/** `outcome` goes into the message, after the words that name the missing kernel. */
function missingKernel(target: Device, op: Operation, outcome = ""): Finding {
  const kernel = KERNEL_NAMES[target];
  const notes = targetNotes(target, op);
  const refusal = typeRefusal(target, op);
  if (!refusal) {
    const types = takesOp(target, op.name) ? withItsTypes(op) : "";
    return { op, message: `${op.name}${types} has no ${kernel}${outcome}`, notes, help: WITHOUT_KERNEL[target] };
  }
  const { found, allowed, holder, details } = refusal;
  const message = `${op.name} has no ${kernel} for ${found}${outcome}; ${holder} must be ${allowed}`;
  return { ...details, message, notes };
}

/** Counts the op where nothing is known of it. */
function isRefused(target: Device, op: Operation, { module, uncheckedOn }: RuleContext<object>): boolean {
  const verdict = verdictOn(target, op, module);
  if (verdict === "unknown") uncheckedOn(target, op);
  return verdict === "fails";
}

/** Such an op is meant for a function that is compiled later, which this module need not show. */
const existsOnlyInXla = (op: Operation): boolean =>
  !takesOp("cpu", op.name) && !takesOp("gpu", op.name) && tableVerdict("xla", op) === "works";

function missingEverywhere(target: Device, op: Operation): Finding {
  if (!existsOnlyInXla(op)) return missingKernel(target, op);
  const finding = missingKernel(target, op, ", and runs only when it is compiled with XLA");
  return { ...finding, severity: "warning", help: "call it from a tf.function that has jit_compile=True" };
}

const kernelRule = { severity: "error", verifier: false, ops: isComputation } as const;

export const cpuKernel = defineRule({
  ...kernelRule,
  id: "target/cpu-kernel",
  targets: ["cpu"],
  summary: "On cpu, every op needs a CPU kernel for its element types.",
  why: "An op's definition allows more types than its kernels implement, so the graph builds and verifies, and fails when the op is first run. An op that exists only in XLA is a warning, since the function may still be compiled.",
  examples: { failing: oneOp("tf.Cholesky", "f16"), passing: oneOp("tf.Cholesky", "f32") },
  check(op, context) {
    if (isRefused("cpu", op, context)) context.report(missingEverywhere("cpu", op));
  },
});

export const gpuKernel = defineRule({
  ...kernelRule,
  id: "target/gpu-kernel",
  targets: ["gpu"],
  summary: "On gpu, every op needs a GPU or a CPU kernel for its element types.",
  why: "TensorFlow falls back on the CPU for an op without a GPU kernel. With neither kernel, the graph fails to be placed.",
  examples: { failing: oneOp("tf.Cholesky", "f16"), passing: oneOp("tf.Cholesky", "f32") },
  check(op, context) {
    if (!isRefused("gpu", op, context)) return;
    const onCpu = tableVerdict("cpu", op);
    if (onCpu === "unknown") context.uncheckedOn("gpu", op);
    if (onCpu !== "fails") return;
    const finding = missingEverywhere("gpu", op);
    context.report({ ...finding, notes: ["there is no CPU kernel to fall back on", ...(finding.notes ?? [])] });
  },
});

export const gpuFallback = defineRule({
  ...kernelRule,
  id: "target/gpu-fallback",
  severity: "warning",
  targets: ["gpu"],
  summary: "On gpu, an op should not have only a CPU kernel.",
  why: "TensorFlow places such an op on the CPU without a word, and its operands and results are copied between the two at every step. An op whose `device` is a CPU is there on purpose, and is not reported.",
  examples: { failing: oneOp("tf.MatrixSquareRoot", "f32"), passing: oneOp("tf.MatrixInverse", "f32") },
  check(op, { module, report }) {
    if (verdictOn("gpu", op, module) !== "fails" || tableVerdict("cpu", op) !== "works") return;
    report(missingKernel("gpu", op, ", so it is silently placed on the CPU"));
  },
});

export const xlaKernel = defineRule({
  ...kernelRule,
  id: "target/xla-kernel",
  targets: ["xla"],
  summary: "On xla, XLA must be able to compile every op with its element types.",
  why: "A function with jit_compile=True is compiled as a whole, and one op that XLA lacks makes its first call fail. Where the module marks its compiled parts, only they are held to this.",
  examples: { failing: oneOp("tf.Round", "i32"), passing: oneOp("tf.Round", "f32") },
  check(op, context) {
    if (isRefused("xla", op, context)) context.report(missingKernel("xla", op));
  },
});

export const tpuKernel = defineRule({
  ...kernelRule,
  id: "target/tpu-kernel",
  targets: ["tpu"],
  summary: "On tpu, XLA must have a TPU kernel for every op of a cluster and its element types.",
  why: "A TPU runs only what XLA compiles. In a cluster that allows soft placement the op is moved to the host instead, which stalls the TPU at every step; that is a warning.",
  examples: { failing: oneOp("tf.MatrixSquareRoot", "f32"), passing: oneOp("tf.MatrixInverse", "f32") },
  check(op, context) {
    if (!isRefused("tpu", op, context)) return;
    if (!allowsSoftPlacement(op, context.module)) return context.report(missingKernel("tpu", op));
    context.report({ ...missingKernel("tpu", op, ", so it is silently moved to the host"), severity: "warning" });
  },
});
