// What is certain to be known only when a model runs. A `?` in a type does not show that: a dump often has weights of
// unknown shape, which the TFLite converter freezes before it infers shapes again.

import { definingOp, rootOf, walk } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { elementOf, isResource, shapeOf } from "../ast/type-queries.ts";
import { DYNAMIC } from "../ast/types.ts";
import { memoize, memoizeOverGraph } from "../collections/memoize.ts";
import { inDialect } from "../dialects/op-names.ts";
import { referrersOf } from "./calls.ts";
import { isCaptured } from "./captures.ts";
import { copiedFrom, originalOf } from "./copies.ts";
import { type FlowNode, producerOf, searchBackward } from "./flow.ts";
import { isPlain, READS_ONLY_SHAPE } from "./folding.ts";

function isModelInput(value: Value): boolean {
  const func = value.owner?.kind === "block" ? value.owner.parent.parent : undefined;
  const isData = !isResource(elementOf(value.type));
  return func?.name === "func.func" && isData && referrersOf(func).length === 0 && !isCaptured(value);
}

function dataSources(value: Value): readonly FlowNode[] {
  const [copies, op] = [copiedFrom(value), definingOp(value)];
  return copies.length === 0 && op && isPlain(op) && !READS_ONLY_SHAPE.has(op.name) ? [op] : copies;
}

/** Whether a value is computed from the numbers in the model's inputs, so that nothing can fold it. */
export const dependsOnInput = memoizeOverGraph<FlowNode, boolean>(
  (node) => ("owner" in node ? dataSources(node) : node.operands),
  (node, sources) => ("owner" in node && isModelInput(node)) || sources.includes(true),
);

/** The length of their first result depends on the numbers in their operands. */
const SIZED_BY_DATA = new Set(inDialect("tf", "Where", "Unique", "NonMaxSuppressionV3", "NonMaxSuppressionV5"));
const GATHERS = new Set(inDialect("tf", "Gather", "GatherV2", "GatherNd"));
/** Their result has a dynamic size if their first operand has. */
const SIZED_BY_OPERAND = new Set([
  ...inDialect("tf", "Cast", "Reshape", "Squeeze", "ExpandDims", "Transpose", "Pad", "PadV2", "Softmax", "BiasAdd"),
  ...inDialect("tf", "Conv2D", "DepthwiseConv2dNative", "MaxPool", "AvgPool", "MatMul", "FusedBatchNormV3"),
  ...inDialect("tf", "AddV2", "Sub", "Mul", "RealDiv", "Neg", "Relu", "Relu6", "Tanh", "Sigmoid"),
]);

const isDynamic = (value: Value | undefined): boolean => shapeOf(value?.type)?.includes(DYNAMIC) === true;

const sizeOrigin = searchBackward(({ op, operand }) => {
  const isSizing = GATHERS.has(op.name) ? operand === 1 : SIZED_BY_OPERAND.has(op.name) && operand === 0;
  return isSizing && shapeOf(op.operands[operand]?.type)?.includes(DYNAMIC) !== false;
});

/** Whether some dimension of a value comes from a dynamic one of an input, or from the numbers in one. */
export function hasDynamicSize(value: Value | undefined): boolean {
  const origin = isDynamic(value) ? sizeOrigin(value) : undefined;
  if (!origin || !isDynamic(origin)) return false;
  const op = producerOf(origin);
  return op ? SIZED_BY_DATA.has(op.name) && dependsOnInput(origin) === true : isModelInput(origin);
}

/** Whether a value is an input of the model, and dynamic along an axis. A negative one counts from the end. */
export function isDynamicInputAt(value: Value | undefined, axis: number): boolean {
  const origin = originalOf(value);
  return origin !== undefined && shapeOf(origin.type)?.at(axis) === DYNAMIC && isModelInput(origin);
}

const isFullyInferred = memoize((root: Operation): boolean => {
  let isInferred = true;
  walk(root, ({ operands }) => {
    isInferred &&= operands.every(
      (each) => shapeOf(each.type) && !isResource(elementOf(each.type)) && !isCaptured(each),
    );
  });
  return isInferred;
});

/** The same as `hasDynamicSize`, but before any op is lowered. Only frozen weights then add to what a dump shows. */
export const hasDynamicSizeBeforeLowering = (value: Value | undefined, user: Operation): boolean =>
  hasDynamicSize(value) || (isDynamic(value) && isFullyInferred(rootOf(user)));
