// The TFLite converter first removes what has no effect on the model's results, and only then looks for builtins.

import { entryBlock, parentOp } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { elementCount, shapeOf } from "../ast/type-queries.ts";
import { append } from "../collections/append.ts";
import { CONDITIONALS, fixedBranch, GUESSES, type Guess, searchSkipped } from "./branches.ts";
import { calleesOf, callersOf } from "./calls.ts";
import { constantScalar } from "./constants.ts";
import { copiedTo, isLoop } from "./copies.ts";
import { type FlowNode, throughOp } from "./flow.ts";
import { isFoldableWhenFrozen, isPlain, readsStaticShape } from "./folding.ts";
import { CALLS, REGION_LOOPS } from "./op-classes.ts";
import { isPrunable } from "./optimized-away.ts";
import { type Use, usesOf } from "./uses.ts";

const SELECTS = new Set(["tf.Select", "tf.SelectV2"]);

/** The values that hold one variable of a loop: in its condition, in its body, and after it. */
function loopVariable(loop: Operation, index: number): Value[] | undefined {
  const blocks = CALLS.has(loop.name)
    ? calleesOf(loop).map((callee) => callee && entryBlock(callee))
    : loop.regions.map((region) => region.blocks[0]);
  const values = [...blocks.map((block) => block?.args[index]), loop.results[index]];
  return values.every((value) => value !== undefined) ? values : undefined;
}

/** The loop whose variables this op takes in, or hands on to the next turn. */
function loopFedBy(op: Operation): Operation | undefined {
  if (isLoop(op)) return op;
  const around = parentOp(op);
  if (!around || op !== op.parent?.ops.at(-1)) return undefined;
  if (REGION_LOOPS.has(around.name)) return op.parent?.parent === around.regions[1] ? around : undefined;
  const [caller, other] = (op.name === "func.return" && callersOf(around)) || [];
  return caller && !other && isLoop(caller) && calleesOf(caller)[1] === around ? caller : undefined;
}

/** The first loop that a value enters, directly or as a copy. */
export function loopTaking(start: Value | undefined): Operation | undefined {
  const copies = new Set(start ? [start] : []);
  for (const copy of copies) {
    for (const use of usesOf(copy)) {
      if (isLoop(use.op)) return use.op;
      for (const next of copiedTo(use)) copies.add(next);
    }
  }
  return undefined;
}

const yieldsNoElements = (op: Operation): boolean =>
  op.results.every(({ type }) => elementCount(type) === 0) && isPlain(op);

function isNeverSelected({ op, operand }: Use, guess: Guess): boolean {
  if (!SELECTS.has(op.name) || operand === 0) return false;
  const [condition] = op.operands;
  // A mask takes elements from both sides.
  if (shapeOf(condition?.type)?.length !== 0 && constantScalar(condition) === undefined) return false;
  return (fixedBranch(op, [1, 2], isFoldableWhenFrozen, guess) ?? operand) !== operand;
}

/** Makes a test of whether a value has an effect. `fedBy` gives the values that a use feeds, or undefined for an effect. */
function searchNeeded(fedBy: (use: Use) => readonly FlowNode[] | undefined): (value: Value) => boolean {
  const known = new WeakMap<FlowNode, boolean>();
  // Loops make cycles, so all that lies ahead is explored first, and then marked from its effects backward.
  return (start) => {
    const ahead = new Set<FlowNode>(known.has(start) ? [] : [start]);
    const feeders = new Map<FlowNode, FlowNode[]>();
    const needed = new Set<FlowNode>();
    for (const value of ahead) {
      const fed =
        "owner" in value
          ? usesOf(value).flatMap((use): readonly (FlowNode | undefined)[] => fedBy(use) ?? [undefined])
          : value.results;
      for (const next of fed) {
        if (!next || known.get(next)) needed.add(value);
        else if (!known.has(next)) {
          append(feeders, next, value);
          ahead.add(next);
        }
      }
    }
    for (const value of needed) for (const feeder of feeders.get(value) ?? []) needed.add(feeder);
    for (const value of ahead) known.set(value, needed.has(value));
    return known.get(start) === true;
  };
}

const searches = GUESSES.map((guess) => {
  const isSkipped = searchSkipped(isFoldableWhenFrozen, guess);
  const isNeeded = searchNeeded((use) => {
    const { op, operand } = use;
    if (op.status !== "read") return undefined;
    if (op.name === "tf.Assert" || isSkipped(op) || yieldsNoElements(op) || isNeverSelected(use, guess)) return [];
    // ZerosLike has a builtin, and is kept.
    if (readsStaticShape(op) && op.name !== "tf.ZerosLike") return [];
    if (CONDITIONALS.has(op.name) && operand === 0) return op.results;
    const loop = loopFedBy(op);
    if (loop) return loopVariable(loop, operand);
    const copies = copiedTo(use);
    if (copies.length > 0) return copies;
    return isPlain(op) ? throughOp(op) : undefined;
  });
  return { isSkipped, isUnneeded: (op: Operation) => !op.results.some(isNeeded) };
});

/** Whether an op serves only assertions, static shapes, empty tensors, unread loop variables, or branches not taken. */
export const isPrunedForTflite = (op: Operation): boolean =>
  searches.some(
    ({ isSkipped, isUnneeded }) => isSkipped(op) || (isPrunable(op) && (yieldsNoElements(op) || isUnneeded(op))),
  );

/** The same for an op that makes a tensor list. A loop that is needed at all keeps every list that it carries. */
export function isListPrunedForTflite(op: Operation): boolean {
  const loop = loopTaking(op.results[0]);
  return searches.some(({ isSkipped, isUnneeded }) => isSkipped(op) || (isPrunable(op) && isUnneeded(loop ?? op)));
}
