// The weights of a model, as a weight quantizer sees them.
import { dialectOf } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { dataTypeOf, elementCount, shapeOf } from "../ast/type-queries.ts";
import type { Type } from "../ast/types.ts";
import { builtinDialects } from "../dialects/dialects.ts";
import { hlo } from "../dialects/op-names.ts";
import { elementTypeFacts } from "../targets/element-types.ts";
import { DATA_MOVEMENT_OPS, QUANTIZABLE_OPS, UNKNOWN_WEIGHT_USERS } from "../targets/weight-quantizer.ts";
import { originalOf } from "./copies.ts";
import { keepsElements, searchForward } from "./flow.ts";
import { CONSTANTS } from "./op-classes.ts";
import type { Use } from "./uses.ts";

export interface Weight {
  /** The constant, or the first read of a variable, which is frozen into one before quantization. */
  readonly op: Operation;
  readonly element: Type;
  readonly elements: number;
  /** The layer that it feeds. */
  readonly use: Use;
  /** Why the quantizer skips it, if it does. */
  readonly skippedFor: "type" | "op" | undefined;
}

const movesData = ({ op, operand }: Use): boolean => operand === 0 && DATA_MOVEMENT_OPS.has(op.name);
const knownUse = searchForward(({ op }) => QUANTIZABLE_OPS.has(op.name), movesData);
const unknownUse = searchForward(({ op }) => UNKNOWN_WEIGHT_USERS.has(op.name), movesData);

const HLO_LAYERS = hlo("convolution", "dot", "dot_general");

const isLoweredLayer = ({ op }: Use): boolean =>
  HLO_LAYERS.includes(op.name) ||
  (dialectOf(op.name) === "tfl" &&
    builtinDialects.op(op.name)?.traits.includes("DynamicRangeQuantizedOpInterface") === true);

const loweredUse = searchForward(isLoweredLayer, keepsElements);

/** For TFLite's and StableHLO's quantizers only the simple case is modelled: an f32 constant of rank 2 or more. */
function loweredWeightOf(op: Operation): Weight | undefined {
  const [value] = op.results;
  const element = dataTypeOf(value);
  const elements = elementCount(value?.type);
  if (element?.text !== "f32" || elements === undefined || (shapeOf(value?.type)?.length ?? 0) < 2) return undefined;
  const use = loweredUse(value);
  return use && { op, element, elements, use, skippedFor: undefined };
}

function weightOf(op: Operation): Weight | undefined {
  const [value] = op.results;
  const element = dataTypeOf(value);
  const elements = elementCount(value?.type);
  if (element?.kind !== "float" || element.width <= 8 || elements === undefined) return undefined;
  const use = knownUse(value) ?? unknownUse(value);
  const wrongOp = knownUse(value) ? undefined : "op";
  return use && { op, element, elements, use, skippedFor: elementTypeFacts(element)?.quantizable ? wrongOp : "type" };
}

/** The float constants and variables of known size that feed a matrix product, a convolution or a look-up. */
export function weightsAmong(ops: readonly Operation[]): Weight[] {
  const weights = new Map<Value | undefined, Weight>();
  for (const op of ops) {
    if (op.status !== "read" || !(CONSTANTS.has(op.name) || op.name === "tf.ReadVariableOp")) continue;
    const identity = originalOf(op.operands[0] ?? op.results[0]);
    const weight = weights.get(identity) ?? (dialectOf(op.name) === "tf" ? weightOf(op) : loweredWeightOf(op));
    if (weight) weights.set(identity, weight);
  }
  return [...weights.values()];
}
