// What a cast loses of the data that reaches it.

import type { Operation, OpSignature } from "../ast/operation.ts";
import { dataTypeOf } from "../ast/type-queries.ts";
import { fitsExactly, floatLoss } from "./conversion-loss.ts";
import type { Term } from "./numbers/term.ts";
import { CASTS } from "./op-classes.ts";
import { leavesRange, outcomeOf, roundingOf } from "./rounding.ts";

/** Whether the op is a cast that keeps every number. */
export function widens(op: OpSignature): boolean {
  const [from, to] = [dataTypeOf(op.operands[0]), dataTypeOf(op.results[0])];
  return CASTS.has(op.name) && from !== undefined && to !== undefined && fitsExactly(from, to);
}

function beforeWidening(data: Term | undefined): Term | undefined {
  let term = data?.unmoved;
  while (term?.operator === "convert" && widens(term.op)) term = term.inputs[0]?.unmoved;
  return term;
}

/** A cast loses nothing of a constant that it keeps exactly. One that leaves the range is an overflow or underflow. */
function isSettledConstant(cast: Operation): boolean {
  const rounding = roundingOf(cast);
  return rounding !== undefined && (outcomeOf(rounding).firstChanged === undefined || leavesRange(rounding));
}

/** The type of a cast's data before any widening, the type that it is cast to, and what is lost. */
export function castLossOf({ op: cast, inputs, type: to }: Term) {
  const from = beforeWidening(inputs[0])?.type;
  const loss = floatLoss(from, to);
  return from && to && loss && !isSettledConstant(cast) ? { from, to, loss } : undefined;
}
