// The types in which an op's kernel gets its tensors. These are not always the types that a model file gives them.
import { definingOp, enclosing, entryBlock, terminatorOf } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { dataTypeOf } from "../ast/type-queries.ts";
import { memoize } from "../collections/memoize.ts";
import type { OpView } from "../dialects/op-view.ts";
import type { Part } from "../dialects/part.ts";
import { isAmong } from "../targets/kernel-table.ts";
import { calleesOf, callersOf } from "./calls.ts";
import { isFromFlatbuffer, isModelFile } from "./flatbuffer.ts";
import { declaredCallOf, isBuiltin, type KernelCall, kernelTypeOf, tensorTypeOf } from "./tflite-slots.ts";

/** For each argument of a subgraph, the one value in whose type control flow passes it, where that is another type. */
const passedOtherwise = memoize((func: Operation): ReadonlyMap<Value, Value> => {
  const calls = callersOf(func) ?? [];
  const entries = (entryBlock(func)?.args ?? []).flatMap((arg, at): [Value, Value][] => {
    const [first, ...others] = calls.map(({ operands }) => {
      const source = definingOp(operands[at]);
      return source?.name === "builtin.unrealized_conversion_cast" ? source.operands[0] : operands[at];
    });
    const type = tensorTypeOf(first);
    return first && type !== tensorTypeOf(arg) && others.every((each) => tensorTypeOf(each) === type)
      ? [[arg, first]]
      : [];
  });
  return new Map(entries);
});

function passedFor(value: Value | undefined, user: Operation): Value | undefined {
  const func = value && !definingOp(value) ? enclosing(user, "func.func") : undefined;
  return value && func && passedOtherwise(func).get(value);
}

/** Whether an option names the result's type, and the file gives the result another. */
function contradictsOption(op: OpView): boolean {
  const option = op.attributes.get("output_type") ?? op.attributes.get("out_type");
  return option?.kind === "type" && kernelTypeOf(option.type) !== tensorTypeOf(op.result());
}

/** Whether the kernel replaces the type of this result. */
function kernelRetypes(op: OpView, result: Part): boolean {
  const call = declaredCallOf(op);
  const own = call?.tensors.find(({ part }) => part === result);
  if (!call || !own) return false;
  // Only the first result was read back. The others of a list fare as it does.
  const { slots, retyped, runs } = call.row;
  const slot = slots[own.slot]?.variadic ? slots.findIndex(({ results }) => results) : own.slot;
  const operands = call.tensors.filter(({ part }) => part.place.role === "operand");
  if (slot !== slots.findIndex(({ results }) => results)) return false;
  if (contradictsOption(op) || isAmong(retyped, [...operands, { ...own, slot }])) return true;
  // With the scales that the text hides, it runs in combinations that were refused without them.
  return op.attributes.has("tfl.float_result_has_scales") && isAmong(retyped, operands) && !isAmong(runs, call.tensors);
}

function isRetypedAt(value: Value | undefined, user: OpView, entersCalls: boolean): boolean {
  const source = definingOp(value);
  if (!value || !source) return passedFor(value, user.node) !== undefined;
  const [op, at] = [user.viewOf(source), value.index];
  if (op.name === "tfl.if")
    return op.regions.some(({ returned }) => tensorTypeOf(returned?.[at]) !== tensorTypeOf(value));
  if (op.name !== "func.call") return kernelRetypes(op, op.result(at));
  const [callee] = entersCalls ? calleesOf(source) : [];
  const end = callee && terminatorOf(callee);
  return end !== undefined && isRetypedAt(end.operands[at], op.viewOf(end), false);
}

/** Whether, in a model file, the interpreter gives the tensor another type than it is declared with. */
export const isRetyped = ({ op, value }: Part): boolean => isModelFile(op.module) && isRetypedAt(value, op, true);

function callOf(op: OpView): KernelCall | undefined {
  const call = declaredCallOf(op);
  if (!call || !op.attributes.has("tfl.builtin")) return call;
  const tensors = call.tensors.flatMap((tensor) => {
    const { part } = tensor;
    if (part.place.role === "result")
      return !isAmong(call.row.runs, call.tensors) && kernelRetypes(op, part) ? [] : tensor;
    const type = kernelTypeOf(dataTypeOf(passedFor(part.value, op.node)));
    if (type) return { ...tensor, type };
    return isRetypedAt(part.value, op, true) ? [] : tensor;
  });
  return { ...call, tensors };
}

/** Undefined for an op whose kernel is not known. */
export const kernelCallOf = (op: OpView): KernelCall | undefined => op.once(callOf);

/** Whether the op is past the converter, so that its kernel decides which types it may have. */
export const isJudgedByKernel = (op: OpView): boolean =>
  isBuiltin(op) && isFromFlatbuffer(op.node) && kernelCallOf(op) !== undefined;
