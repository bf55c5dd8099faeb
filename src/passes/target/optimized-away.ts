// An op that fails alone may be gone before the target sees it. Such an op is counted as unchecked, never reported.

import { isCaptured } from "../../analysis/captures.ts";
import { COLLECTIVES } from "../../analysis/collective-table.ts";
import { constantNumbers, constantScalar } from "../../analysis/constants.ts";
import { copiedFrom } from "../../analysis/copies.ts";
import { producerOf, searchForward } from "../../analysis/flow.ts";
import { CALLS, CONSTANTS } from "../../analysis/op-classes.ts";
import { entryOf } from "../../analysis/placement.ts";
import { definingOp, dialectOf, enclosing, signatureOf } from "../../ast/navigation.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { elementCount, elementOf, shapeOf } from "../../ast/type-queries.ts";
import { memoizeOverGraph } from "../../collections/memoize.ts";
import { inDialect } from "../../dialects/op-names.ts";
import { registryTypeOf } from "../../dialects/tf-registry-binding.ts";

const RANDOM = /^tf\.(Random|Multinomial|(Parameterized)?TruncatedNormal)/;
const READS_ONLY_SHAPE = new Set(inDialect("tf", "Shape", "ShapeN", "Size", "Rank", "ZerosLike", "OnesLike"));

function isHandle({ type }: Value): boolean {
  const element = elementOf(type);
  return element.kind === "tf-ref" || (element.kind === "tf" && element.name === "resource");
}

/** Whether an op does nothing but compute its results from its operands. */
const isPlain = (op: Operation): boolean =>
  op.status === "read" &&
  dialectOf(op.name) === "tf" &&
  op.results.length > 0 &&
  op.regions.length === 0 &&
  !(CALLS.has(op.name) || COLLECTIVES.has(op.name) || op.operands.some(isHandle));

const effectOf = searchForward(
  () => true,
  ({ op }) => isPlain(op),
);

/** Nothing needs its results, so it is pruned. A function without results is a sketch, in which every op counts. */
export function isUnused(op: Operation): boolean {
  const entry = entryOf(op);
  const returns = entry !== undefined && (signatureOf(entry)?.results.length ?? 0) > 0;
  return returns && isPlain(op) && !op.results.some((result) => effectOf(result));
}

/** Shape inference leaves such casts behind, even on resources. */
export const castsToSameType = ({ name, operands: [input], results: [output] }: Operation): boolean =>
  name === "tf.Cast" &&
  input !== undefined &&
  output !== undefined &&
  registryTypeOf(input.type) === registryTypeOf(output.type);

function foldingInputs(value: Value): readonly Value[] {
  const copies = copiedFrom(value);
  const op = definingOp(value);
  return copies.length === 0 && op && isPlain(op) && !RANDOM.test(op.name) ? op.operands : copies;
}

function foldsWithoutInputs(value: Value): boolean {
  const op = definingOp(value);
  if (!op) return false;
  if (READS_ONLY_SHAPE.has(op.name)) return op.operands.every(({ type }) => elementCount(type) !== undefined);
  return CONSTANTS.has(op.name);
}

function searchForFolding(isSource: (value: Value) => boolean) {
  return memoizeOverGraph<Value, boolean>(
    foldingInputs,
    (value, inputs) => isSource(value) || (inputs.length > 0 && inputs.every(Boolean)),
  );
}

/** Whether a value is known before the model runs. */
export const isFoldable = searchForFolding(foldsWithoutInputs);

/** The same for the TFLite converter, which freezes captured tensors and the variables that nothing writes to. */
export const isFoldableWhenFrozen = searchForFolding(
  (value) => foldsWithoutInputs(value) || definingOp(value)?.name === "tf.ReadVariableOp" || isCaptured(value),
);

/** With as many elements out as in, each of these becomes a reshape or nothing. */
const RESIZING = new Set([
  ...inDialect("tf", "BroadcastTo", "Concat", "ConcatV2", "Pack", "Unpack", "Pad", "PadV2", "Slice"),
  ...inDialect("tf", "Split", "SplitV", "StridedSlice", "Tile", "Sum", "Mean", "Max", "Min", "Prod"),
]);
const WITH_NEUTRAL_ELEMENT = new Set([
  ...inDialect("tf", "Add", "AddV2", "BiasAdd", "Sub", "Mul", "Div"),
  ...inDialect("tf", "RealDiv", "DivNoNan", "MulNoNan", "Pow"),
]);
const SCALING = new Set(inDialect("tf", "Mul", "Div", "RealDiv", "Neg"));

function keepsEveryElement(op: Operation): boolean {
  const count = elementCount(op.results[0]?.type);
  const data = op.operands[op.name === "tf.Concat" || op.name === "tf.Split" ? 1 : 0];
  return count !== undefined && count === elementCount(data?.type);
}

function movesOnlyUnitAxes({ operands: [input, permutation] }: Operation): boolean {
  const moved = constantNumbers(permutation)?.filter((axis) => shapeOf(input?.type)?.[axis] !== 1);
  return moved?.every((axis, at) => axis > (moved[at - 1] ?? -1)) ?? false;
}

function mayBePartOfGelu(op: Operation): boolean {
  const scaling = producerOf(op.operands[0]);
  return scaling !== undefined && SCALING.has(scaling.name);
}

/** Whether the TFLite converter may simplify the op, or fuse it with its neighbours, before it looks for a builtin. */
export function mayBeRewrittenForTflite(op: Operation): boolean {
  const func = enclosing(op, "func.func");
  if (func?.attributes.has("tf._implements") || func?.attributes.has("tf.api_implements")) return true;
  if (RESIZING.has(op.name)) return keepsEveryElement(op);
  if (WITH_NEUTRAL_ELEMENT.has(op.name)) return op.operands.some((each) => [0, 1].includes(constantScalar(each) ?? -1));
  if (op.name === "tf.AddN" || op.name === "tf.Einsum") return op.operands.length === 1;
  if (op.name === "tf.Transpose") return movesOnlyUnitAxes(op);
  if (op.name === "tf.Select" || op.name === "tf.SelectV2") return isFoldable(op.operands[0]) === true;
  return (op.name === "tf.Erf" || op.name === "tf.Erfc") && mayBePartOfGelu(op);
}
