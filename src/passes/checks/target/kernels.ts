import { isComputation } from "../../../analysis/op-classes.ts";
import { tableVerdict } from "../../../analysis/target-verdict.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import { isHlo } from "../../../targets/hlo-support.ts";
import { takesOp } from "../../../targets/support.ts";
import type { KernelTarget } from "../../../targets/target-table.ts";
import type { Finding } from "../../finding.ts";
import type { Check } from "../../rule.ts";
import { hloRefusal } from "./hlo.ts";
import { nameWithTypes, targetNotes, typeRefusal } from "./refusal.ts";

type Device = Exclude<KernelTarget, "tflite">;

const WITHOUT_KERNEL = {
  cpu: "run this op on a target that has it, or express it with other ops",
  gpu: "express it with ops that have a GPU kernel, or assign it to the CPU on purpose",
  xla: "move it out of the function that has jit_compile=True, or express it with other ops",
  tpu: "run it on the host with tf.compat.v1.tpu.outside_compilation, or express it with other ops",
} as const;

/** A rule's `checks`, for every op that a target must run. */
export const forComputations = (check: Check) => (name: string) => (isComputation(name) ? check : undefined);

/** `outcome` goes into the message, after the words that name the missing kernel. */
export function missingKernel(target: Device, op: OpView, outcome = ""): Finding {
  if (isHlo(op.name)) return hloRefusal(target, op);
  const kernel = `${target.toUpperCase()} kernel`;
  const notes = targetNotes(target, op);
  const refusal = typeRefusal(target, op);
  if (!refusal) {
    const message = `${nameWithTypes(op, takesOp(target, op.name))} has no ${kernel}${outcome}`;
    return { message, notes, help: WITHOUT_KERNEL[target] };
  }
  const { found, allowed, holder, details } = refusal;
  const message = `${op.name} has no ${kernel} for ${found}${outcome}; ${holder} must be ${allowed}`;
  return { ...details, message, notes };
}

/** An op that only XLA has is a warning: its function may be compiled later, which this module need not show. */
export function missingRuntimeKernel(target: "cpu" | "gpu", op: OpView): Finding {
  const isOnlyInXla = !takesOp("cpu", op.name) && !takesOp("gpu", op.name) && tableVerdict("xla", op.node) === "works";
  if (!isOnlyInXla) return missingKernel(target, op);
  const finding = missingKernel(target, op, ", and runs only when it is compiled with XLA");
  return { ...finding, severity: "warning", help: "call it from a tf.function that has jit_compile=True" };
}
