// An op that a target refuses may be optimized away before the target sees it.

import { enclosing, signatureOf } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { elementCount, elementOf, shapeOf } from "../ast/type-queries.ts";
import { inDialect } from "../dialects/op-names.ts";
import { registryTypeOf } from "../dialects/tf-registry-binding.ts";
import { constantNumbers, constantOpOf, constantScalar } from "./constants.ts";
import { firstRealUse, producerOf, searchForward } from "./flow.ts";
import { isFoldable, isPlain } from "./folding.ts";
import { geluAround } from "./gelu.ts";
import { entryOf } from "./placement.ts";

const effectOf = searchForward(
  () => true,
  ({ op }) => isPlain(op),
);

export function isInFunctionWithResults(op: Operation): boolean {
  const entry = entryOf(op);
  return entry !== undefined && (signatureOf(entry)?.results.length ?? 0) > 0;
}

/** Whether the op goes once nothing needs it. A function without results is taken for a test case, and keeps its ops. */
export const isPrunable = (op: Operation): boolean => isInFunctionWithResults(op) && isPlain(op);

/** Nothing needs its results, so it is pruned. */
export const isUnused = (op: Operation): boolean => isPrunable(op) && !op.results.some((result) => effectOf(result));

/** Shape inference leaves such casts behind, even on resources. */
export const castsToSameType = ({ name, operands: [input], results: [output] }: Operation): boolean =>
  name === "tf.Cast" &&
  input !== undefined &&
  output !== undefined &&
  registryTypeOf(input.type) === registryTypeOf(output.type);

/** With as many elements out as in, each of these becomes a reshape or nothing. */
const RESIZING = new Set([
  ...inDialect("tf", "BroadcastTo", "Concat", "ConcatV2", "Pack", "Unpack", "Pad", "PadV2", "Slice"),
  ...inDialect("tf", "Split", "SplitV", "StridedSlice", "Tile", "Sum", "Mean", "Max", "Min", "Prod"),
]);
const WITH_NEUTRAL_ELEMENT = new Set([
  ...inDialect("tf", "Add", "AddV2", "BiasAdd", "Sub", "Mul", "Div"),
  ...inDialect("tf", "RealDiv", "DivNoNan", "MulNoNan", "Pow"),
]);

/** Two of a kind in a row may undo each other. */
const SELF_INVERSE = new Set(inDialect("tf", "Neg", "Reciprocal", "Invert", "Conj", "Transpose"));

const mayCancelOut = ({ name, operands: [input], results: [output] }: Operation): boolean =>
  SELF_INVERSE.has(name) && (producerOf(input)?.name === name || firstRealUse(output)?.op.name === name);

/** A constant that has yet to be folded may turn out to be 0 or 1. */
const mayBeZeroOrOne = (value: Value): boolean =>
  [0, 1].includes(constantScalar(value) ?? -1) || (isFoldable(value) === true && !constantOpOf(value));

function keepsEveryElement(op: Operation): boolean {
  const count = elementCount(op.results[0]?.type);
  const parts = op.name === "tf.Concat" ? op.operands.slice(1) : op.name === "tf.ConcatV2" && op.operands.slice(0, -1);
  const data = parts || [op.operands[op.name === "tf.Split" ? 1 : 0]];
  return count !== undefined && data.some((each) => elementCount(each?.type) === count);
}

function movesOnlyUnitAxes({ operands: [input, permutation] }: Operation): boolean {
  const moved = constantNumbers(permutation)?.filter((axis) => shapeOf(input?.type)?.[axis] !== 1);
  return moved?.every((axis, at) => axis > (moved[at - 1] ?? -1)) ?? false;
}

/** Whether the TFLite converter may simplify the op, or fuse it with its neighbours, before it looks for a builtin. */
export function mayBeRewrittenForTflite(op: Operation): boolean {
  const func = enclosing(op, "func.func");
  if (func?.attributes.has("tf._implements") || func?.attributes.has("tf.api_implements")) return true;
  // Freezing a TensorFlow 1 graph removes its variables, with the ops that initialize and train them.
  if (op.operands.some(({ type }) => elementOf(type).kind === "tf-ref")) return true;
  if (RESIZING.has(op.name)) return keepsEveryElement(op);
  if (WITH_NEUTRAL_ELEMENT.has(op.name)) return op.operands.some(mayBeZeroOrOne);
  if (mayCancelOut(op)) return true;
  if (op.name === "tf.AddN") return op.operands.length === 1;
  if (op.name === "tf.Einsum") return op.operands.length === 1 && keepsEveryElement(op);
  if (op.name === "tf.Roll") return constantScalar(op.operands[1]) === 0;
  if (op.name === "tf.Transpose") return movesOnlyUnitAxes(op);
  if (op.name === "tf.Select" || op.name === "tf.SelectV2") return isFoldable(op.operands[0]) === true;
  return geluAround(op) !== undefined;
}
