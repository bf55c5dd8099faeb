// Which ops the rules about TFLite's kernels look at.

import { constantOpOf } from "../../../analysis/constants.ts";
import { isFromFlatbuffer } from "../../../analysis/flatbuffer.ts";
import { CONSTANTS } from "../../../analysis/op-classes.ts";
import { isJudgedByKernel, kernelCallOf } from "../../../analysis/tflite-kernel.ts";
import { isBuiltin, type KernelCall } from "../../../analysis/tflite-slots.ts";
import { definingOp, dialectOf } from "../../../ast/navigation.ts";
import type { Value } from "../../../ast/operation.ts";
import type { Dialects } from "../../../dialects/dialects.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import { highestVersion, newerRegistry } from "../../../targets/kernel-table.ts";
import { type Findings, listOf } from "../../finding.ts";
import type { Check, RuleContext } from "../../rule.ts";

/** The ops that become no operator of the file. */
const isStructure = (name: string) => CONSTANTS.has(name) || name === "stablehlo.return";

/** A rule's `checks`, for the ops that are builtins of a .tflite file, or will be. */
export const forBuiltins =
  (check: Check) =>
  (name: string, dialects: Dialects): Check | undefined => {
    if (dialectOf(name) === "tfl") return highestVersion(newerRegistry(), name) ? check : undefined;
    if (dialectOf(name) !== "stablehlo" || !dialects.op(name) || isStructure(name)) return undefined;
    return (op, context) => (isBuiltin(op) ? check(op, context) : undefined);
  };

const QUANTIZERS = new Set(["tfl.quantize", "tfl.dequantize"]);

/** A constant, perhaps behind the quantize and dequantize that it has midway through a conversion. */
function isConstant(value: Value | undefined, depth = 2): boolean {
  const source = definingOp(value);
  if (source && depth > 0 && QUANTIZERS.has(source.name)) return isConstant(source.operands[0], depth - 1);
  return constantOpOf(value) !== undefined;
}

/** Whether the op is in the file, or cannot be folded before the file is written. */
export const isKept = (op: OpView): boolean =>
  isFromFlatbuffer(op.node) || !op.operands.every(({ value }) => isConstant(value));

/** Whether the op is held to its kernel. Before the file is written only quantized ops are, and the converter's lists judge the rest. */
export const reachesKernel = (op: OpView): boolean =>
  isFromFlatbuffer(op.node) ||
  (kernelCallOf(op)?.tensors.some(({ type }) => /^q[iu](4|8|16)$/.test(type)) === true && isKept(op));

/** A rule's `checks`, for the builtins whose kernel was measured. */
export const onKernelCalls = (check: (call: KernelCall, op: OpView, context: RuleContext) => Findings) =>
  forBuiltins((op, context) => {
    const call = kernelCallOf(op);
    const found = call && check(call, op, context);
    return found && reachesKernel(op) ? found : undefined;
  });

/** The check of a rule that `yieldsToKernels`. */
export const unlessJudgedByKernel =
  <RuleOptions>(check: Check<RuleOptions>): Check<RuleOptions> =>
  (op, context) => {
    const found = check(op, context);
    return listOf(found).length > 0 && isJudgedByKernel(op) ? undefined : found;
  };
