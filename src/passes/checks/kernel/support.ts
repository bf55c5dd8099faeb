// Which of the full runtimes takes an op in its types.
import type { KernelCall } from "../../../analysis/tflite-slots.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import {
  builtinNameOf,
  isAmong,
  kernelRow,
  kernelTable,
  newerKernels,
  type Runtime,
  type SlotType,
} from "../../../targets/kernel-table.ts";
import type { TargetName } from "../../../targets/target-name.ts";
import { refusedTypes } from "../table/slot-types.ts";

/** Whether the runtime was tried in all the op's types. */
export const wasTried = (runtime: Runtime, { tensors }: KernelCall): boolean =>
  tensors.every(({ type }) => kernelTable(runtime).types.includes(type));

export const runsOn = (runtime: Runtime, call: KernelCall, op: OpView): boolean =>
  wasTried(runtime, call) &&
  isAmong((runtime === "interpreter" ? call.row : kernelRow(runtime, op.name))?.runs, call.tensors);

/** Whether the kernel in LiteRT's source takes the types. */
export function isInNewerKernel({ row, tensors }: KernelCall, op: OpView): boolean {
  const builtin = builtinNameOf(op.name);
  const isData = ({ slot }: SlotType) => row.slots[slot]?.data;
  const [type, ...others] = new Set(tensors.filter(isData).map((each) => each.type));
  const isLikeF32 = newerKernels().likeF32.some(
    ({ ops, types }) => ops.includes(builtin) && types.split(" ").includes(type ?? ""),
  );
  const inF32 = tensors.map((each) => (isData(each) ? { ...each, type: "f32" } : each));
  return (
    (isLikeF32 && others.length === 0 && isAmong(row.sound, inF32)) || isAmong(newerKernels().ops[builtin], tensors)
  );
}

/** Some newer kernels move any type of the right width. Only what the op's definition lists is promised. */
const isDeclared = (op: OpView): boolean =>
  refusedTypes(op, "type").length + refusedTypes(op, "runtimeType").length === 0;

const isSoundOn = (runtime: Runtime, call: KernelCall, op: OpView): boolean =>
  wasTried(runtime, call) && isAmong(kernelRow(runtime, op.name)?.sound, call.tensors);

/** Micro checks few types. An index of an unusual type, or data of two types, is right there only by chance. */
function mayBeMeantForMicro({ row, tensors }: KernelCall): boolean {
  const data = tensors.filter(({ slot, part }) => row.slots[slot]?.data && part.place.role === "operand");
  const indices = tensors.filter(({ slot }) => row.slots[slot]?.index);
  return data.every(({ type }) => type === data[0]?.type) && isAmong(row.runs, indices);
}

/** Whether the model is meant for Micro alone. The rules of that target then say what fails. */
export const isOnlyForMicro = (targets: readonly TargetName[]): boolean =>
  targets.includes("tflite-micro") && !targets.includes("tflite");

/** The first runtime that takes the op in its types. Undefined means that none does only if `wasTried` holds. */
export function supportFor(
  call: KernelCall,
  op: OpView,
  targets: readonly TargetName[],
): Runtime | "newer" | undefined {
  if (runsOn("interpreter", call, op)) return "interpreter";
  if (isInNewerKernel(call, op) && isDeclared(op)) return "newer";
  if (isSoundOn("xnnpack", call, op)) return "xnnpack";
  const isForMicro = isOnlyForMicro(targets) || (!targets.includes("tflite") && mayBeMeantForMicro(call));
  return isForMicro && isSoundOn("micro", call, op) ? "micro" : undefined;
}
