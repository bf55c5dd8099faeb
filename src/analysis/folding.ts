// Which values may be computed before the model runs.

import { asInteger } from "../ast/attribute-queries.ts";
import { definingOp, dialectOf } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { elementOf, isResource, shapeOf } from "../ast/type-queries.ts";
import { DYNAMIC } from "../ast/types.ts";
import { memoize, memoizeOverGraph } from "../collections/memoize.ts";
import { inDialect } from "../dialects/op-names.ts";
import { isCaptured } from "./captures.ts";
import { COLLECTIVES } from "./collective-table.ts";
import { constantScalar } from "./constants.ts";
import { copiedFrom, originalOf } from "./copies.ts";
import { type FlowNode, producerOf, searchForward } from "./flow.ts";
import { CALLS, CONSTANTS } from "./op-classes.ts";

const RANDOM = /^tf\.(Random|Multinomial|(Parameterized)?TruncatedNormal)/;
export const READS_ONLY_SHAPE = new Set(inDialect("tf", "Shape", "ShapeN", "Size", "Rank", "ZerosLike", "OnesLike"));
const LOOK_UPS = new Set(inDialect("tf", "ResourceGather", "ResourceGatherNd"));

function isHandle({ type }: Value): boolean {
  const element = elementOf(type);
  return element.kind === "tf-ref" || isResource(element);
}

/** Whether an op does nothing but compute its results from its operands. */
export const isPlain = memoize(
  (op: Operation): boolean =>
    op.status === "read" &&
    dialectOf(op.name) === "tf" &&
    op.results.length > 0 &&
    op.regions.length === 0 &&
    !(CALLS.has(op.name) || COLLECTIVES.has(op.name) || op.operands.some(isHandle)),
);

const hasDynamicOperand = memoize(({ operands }: Operation) =>
  operands.some(({ type }) => shapeOf(type)?.includes(DYNAMIC)),
);

/**
 * Whether an op reads a shape that may be static. Unranked tensors count, since most are unranked in a dump from before
 * shape inference.
 */
export const readsStaticShape = (op: Operation): boolean =>
  READS_ONLY_SHAPE.has(op.name) && (op.name === "tf.Rank" || !hasDynamicOperand(op));

/** Whether an op slices only static dimensions out of a partly dynamic shape. */
function slicesStaticSizes({ name, operands, attributes }: Operation): boolean {
  const source = name === "tf.StridedSlice" ? producerOf(operands[0]) : undefined;
  const shape = source?.name === "tf.Shape" ? shapeOf(source.operands[0]?.type) : undefined;
  if (!shape) return false;
  const [begin, end, stride] = operands.slice(1).map(constantScalar);
  if (begin === undefined || end === undefined || stride !== 1) return false;
  const isSet = (mask: string) => Boolean(asInteger(attributes.get(`${mask}_mask`)));
  const taken = isSet("shrink_axis")
    ? [shape.at(begin)]
    : shape.slice(isSet("begin") ? 0 : begin, isSet("end") ? undefined : end);
  return !taken.includes(DYNAMIC);
}

function foldingInputs(value: Value): readonly FlowNode[] {
  const copies = copiedFrom(value);
  const op = definingOp(value);
  return copies.length === 0 && op && isPlain(op) && !RANDOM.test(op.name) ? [op] : copies;
}

function foldsWithoutInputs(value: Value): boolean {
  const op = definingOp(value);
  return op !== undefined && (CONSTANTS.has(op.name) || readsStaticShape(op) || slicesStaticSizes(op));
}

export type Foldable = (value: Value | undefined) => boolean | undefined;

const searchForFolding = (isSource: (value: Value) => boolean, inputsOf = foldingInputs): Foldable =>
  memoizeOverGraph<FlowNode, boolean>(
    (node) => ("owner" in node ? inputsOf(node) : node.operands),
    (node, inputs) => ("owner" in node && isSource(node)) || (inputs.length > 0 && inputs.every(Boolean)),
  );

/** Whether a value is known before the model runs. */
export const isFoldable = searchForFolding(foldsWithoutInputs);

/** The same for XLA, which compiles a function anew for the shapes of each call. */
export const isFoldableWhenCompiled = searchForFolding(
  (value) => foldsWithoutInputs(value) || READS_ONLY_SHAPE.has(definingOp(value)?.name ?? ""),
);

const writeTo = searchForward(
  ({ op }) => /^tf\.Assign(Add|Sub)?VariableOp$/.test(op.name),
  () => false,
);

function readsFrozenVariable(value: Value): boolean {
  const op = definingOp(value);
  if (op?.name !== "tf.ReadVariableOp") return false;
  // A handle that the graph makes itself may be written only by its initializer.
  const handle = originalOf(op.operands[0]);
  return !(handle && isCaptured(handle) && writeTo(handle));
}

/** The same for the TFLite converter, which freezes captured tensors and the variables that nothing writes to. */
export const isFoldableWhenFrozen = searchForFolding(
  (value) => foldsWithoutInputs(value) || readsFrozenVariable(value) || isCaptured(value),
  (value) => {
    const op = definingOp(value);
    return op && LOOK_UPS.has(op.name) ? op.operands.slice(1) : foldingInputs(value);
  },
);
