// Where gradients flow, and where a type without gradients stops them.

import { definingOp } from "../ast/navigation.ts";
import type { Value } from "../ast/operation.ts";
import { dataTypeOf } from "../ast/type-queries.ts";
import type { Type } from "../ast/types.ts";
import { memoizeOverGraph } from "../collections/memoize.ts";
import { elementTypeFacts } from "../targets/element-types.ts";
import { copiedFrom } from "./copies.ts";
import { keepsElements, searchForward } from "./flow.ts";
import { CALLS, CASTS, COPIES } from "./op-classes.ts";
import { type Use, usesOf } from "./uses.ts";

const DEQUANTIZERS = ["tf.Dequantize", "tf.UniformDequantize"];
const STOP_GRADIENT = "tf.StopGradient";

export const isTrainable = (value: { readonly type: Type } | undefined): boolean =>
  value !== undefined && elementTypeFacts(value.type)?.trainable === true;

function gradientSources(value: Value): readonly Value[] {
  const op = definingOp(value);
  if (op?.name === STOP_GRADIENT) return [];
  const copies = copiedFrom(value);
  return copies.length > 0 ? copies : (op?.operands ?? []).filter(isTrainable);
}

/** Whether a value depends, through types that have gradients, on an argument or a variable. */
export const wantsGradient = memoizeOverGraph<Value, boolean>(gradientSources, (value, sources) => {
  const isArgument = value.owner?.kind === "block" && sources.length === 0;
  return isArgument || definingOp(value)?.name === "tf.ReadVariableOp" || sources.includes(true);
});

/** Whether the op goes on computing in the value's type, rather than using it as an index or comparing it. */
const keepsType = ({ op, operand }: Use): boolean =>
  op.regions.length === 0 &&
  !CALLS.has(op.name) &&
  !COPIES.has(op.name) &&
  op.results.length > 0 &&
  (CASTS.has(op.name)
    ? !isTrainable(op.results[0])
    : dataTypeOf(op.results[0])?.text === dataTypeOf(op.operands[operand])?.text);

/** The cast or dequantization that turns a value's data into a float again. */
export const regainsFloat = searchForward(({ op }) => CASTS.has(op.name) || DEQUANTIZERS.includes(op.name), keepsType);
const isReturned = searchForward(({ op }) => op.name === "func.return", keepsElements);

/** In `x + stop_gradient(round(x) - x)` the cut is deliberate, and the gradient goes round it. */
function isStopped(value: Value | undefined, depth = 4): boolean {
  const uses = value ? usesOf(value) : [];
  return (
    depth > 0 &&
    uses.length > 0 &&
    uses.every(({ op }) => op.name === STOP_GRADIENT || isStopped(op.results[0], depth - 1))
  );
}

/** Whether a value without gradients is still the model's data: not an index, a mask, or a deliberate cut. */
export function staysData(value: Value): boolean {
  const back = regainsFloat(value)?.op;
  return back ? !isStopped(back.results[0]) : isReturned(value) !== undefined || usesOf(value).length === 0;
}
