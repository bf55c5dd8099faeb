// Single steps, backward and forward, between values that hold identical data.
import { definingOp, entryBlock, parentOp, terminatorOf } from "../ast/navigation.ts";
import type { Block, Operation, Value } from "../ast/operation.ts";
import { memoizeOverGraph } from "../collections/memoize.ts";
import { argumentAt, calleesOf, callersOf } from "./calls.ts";
import { CALLS, COPIES, FOLLOWED, REGION_LOOPS, REGION_WRAPPERS, SWITCH } from "./op-classes.ts";
import { resolveFunction } from "./symbols.ts";
import type { Use } from "./uses.ts";

const NONE: readonly Value[] = [];

/** Empty if any value is unknown, since a partial list cannot show where a value comes from or goes. */
const complete = (values: readonly (Value | undefined)[]): readonly Value[] =>
  values.every((value) => value !== undefined) ? values : NONE;

export const isLoop = (op: Operation): boolean =>
  REGION_LOOPS.has(op.name) || CALLS.get(op.name)?.loopBody !== undefined;

/** Whether the value is the result of a computation, rather than of an op that the analyses look through. */
export const isComputed = ({ owner }: Value): boolean => owner?.kind === "operation" && !FOLLOWED.has(owner.name);

function yielded(op: Operation | undefined, region: number, index: number): Value | undefined {
  return op?.regions[region]?.blocks.length === 1 ? terminatorOf(op, region)?.operands[index] : undefined;
}

/**
 * Steps from an island's result to the result of the op that it wraps. Nearly every value in a graph needs this step
 * first, and it is too cheap to cache.
 */
export function insideWrapper(value: Value): Value {
  const op = definingOp(value);
  return (op?.wrapped && op.status === "read" && op.wrapped.results[value.index]) || value;
}

function localSources(value: Value): readonly Value[] {
  const op = definingOp(value);
  if (op?.status !== "read") return NONE;
  if (COPIES.has(op.name)) return complete([op.operands[value.index]]);
  if (op.name === SWITCH) return value.index < 2 ? op.operands.slice(0, 1) : NONE;
  if (op.wrapped) return complete([op.wrapped.results[value.index]]);
  if (REGION_WRAPPERS.has(op.name)) return complete(op.regions.map((_, region) => yielded(op, region, value.index)));
  return NONE;
}

/** The common origin if all the origins are the same value, and otherwise `value` itself. */
const agreed = (value: Value, origins: readonly (Value | undefined)[]): Value =>
  (origins.every((each) => each === origins[0]) ? origins[0] : undefined) ?? value;

const localOrigin = memoizeOverGraph<Value, Value>(localSources, agreed);

/**
 * If the value is a call's result and the callee returns an argument unchanged, the operand passed for that argument.
 * Otherwise the value itself.
 */
function beforeCall(value: Value | undefined): Value | undefined {
  const call = definingOp(value);
  if (!value || call?.name !== "func.call") return value;
  const [callee] = calleesOf(call);
  const returned = localOrigin(yielded(callee, 0, value.index));
  return callee && returned?.owner === entryBlock(callee) && returned
    ? localOrigin(call.operands[returned.index])
    : value;
}

/**
 * Whether a loop's body yields this argument unchanged. A body region may hold only a call to the function that it was
 * converted from.
 */
function isInvariant(loop: Operation, index: number): boolean {
  const attribute = CALLS.get(loop.name)?.loopBody;
  const [body, region] = attribute ? [resolveFunction(loop, loop.attributes.get(attribute)), 0] : [loop, 1];
  const argument = body && entryBlock(body, region)?.args[index];
  return argument !== undefined && beforeCall(localOrigin(yielded(body, region, index))) === argument;
}

/** The value that a call passes as this argument, or that a loop passes on every iteration. */
export const passedBy = (caller: Operation, index: number): Value | undefined =>
  isLoop(caller) && !isInvariant(caller, index) ? undefined : argumentAt(caller, index);

function argumentSources(block: Block, index: number): readonly Value[] {
  const op = block.parent.parent;
  if (block !== block.parent.blocks[0]) return NONE;
  if (REGION_LOOPS.has(op.name)) return complete([passedBy(op, index)]);
  return op.name === "func.func" ? complete(callersOf(op)?.map((caller) => passedBy(caller, index)) ?? []) : NONE;
}

/**
 * The values of which this one is always a copy: through an identity, an island or other region, a call, or a loop
 * that leaves it alone. There are several for a branch, or the argument of a function with several callers.
 */
export function copiedFrom(value: Value): readonly Value[] {
  const { owner, index } = value;
  if (owner?.kind === "block") return argumentSources(owner, index);
  if (owner?.status !== "read") return NONE;
  if (isLoop(owner)) return complete([passedBy(owner, index)]);
  if (CALLS.has(owner.name)) return complete(calleesOf(owner).map((callee) => yielded(callee, 0, index)));
  return localSources(value);
}

/**
 * The original of a chain of copies. It is the value itself if that is not a copy, or has several possible originals.
 */
export const originalOf = memoizeOverGraph<Value, Value>(copiedFrom, agreed, isComputed);

function loopResult(loop: Operation, index: number): Value[] {
  const result = loop.results[index];
  return result && isInvariant(loop, index) ? [result] : [];
}

function yieldTargets({ op, operand }: Use): readonly Value[] {
  const around = parentOp(op);
  if (!around || op !== op.parent?.ops.at(-1)) return NONE;
  if (REGION_WRAPPERS.has(around.name)) return complete([around.results[operand]]);
  if (op.name !== "func.return") return NONE;
  return complete(callersOf(around)?.map((caller) => (isLoop(caller) ? undefined : caller.results[operand])) ?? []);
}

/**
 * The values that a use copies its operand to. Empty if the op consumes the operand, or passes it somewhere unknown.
 */
export function copiedTo(use: Use): readonly Value[] {
  const { op, operand } = use;
  if (op.status !== "read") return NONE;
  if (COPIES.has(op.name)) return complete([op.results[operand]]);
  if (op.name === SWITCH) return operand === 0 ? op.results.slice(0, 2) : NONE;
  if (REGION_LOOPS.has(op.name)) {
    return complete([...op.regions.map((region) => region.blocks[0]?.args[operand]), ...loopResult(op, operand)]);
  }
  const call = CALLS.get(op.name);
  if (!call) return yieldTargets(use);
  const args = calleesOf(op).map((callee) => callee && entryBlock(callee)?.args[operand - call.firstArgument]);
  return complete(call.loopBody ? [...args, ...loopResult(op, operand)] : args);
}
