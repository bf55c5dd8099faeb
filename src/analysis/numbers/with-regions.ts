import { entryBlock } from "../../ast/navigation.ts";
import type { Operation } from "../../ast/operation.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import { type Operator, operatorOf } from "../arithmetic.ts";
import { regionReduction } from "../reducers.ts";
import type { TermOperator } from "./term.ts";

/** JAX spells an arg-max as a reduction of values and their indices, whose region compares and selects. */
function isArgmax(op: Operation, result: number): boolean {
  const picks = entryBlock(op)?.ops.some((inner) => operatorOf(inner) === "select");
  return Boolean(picks) && op.results.length === 2 && result === 1 && dataTypeOf(op.results[1])?.kind === "integer";
}

/** It spells a cumulative sum as a window with a result for every position. */
const keepsShape = (op: Operation): boolean =>
  op.attributes.has("window_dimensions") && op.operands[0]?.type.text === op.results[0]?.type.text;

/** What one result of an op is, where the op's region has a say in that. */
export function operatorWithRegion(operator: Operator, op: Operation, result: number): TermOperator {
  if (operator !== "reduce" && operator !== "scatter") return operator;
  const reduction = op.results.length === 1 ? regionReduction(op) : undefined;
  if (operator === "scatter") return reduction === "sum" ? "scatterAdd" : "unknown";
  if (reduction === "sum") return keepsShape(op) ? "runningSum" : "sum";
  if (reduction === "max" || reduction === "min") return reduction;
  return isArgmax(op, result) ? "argmax" : "unknown";
}
