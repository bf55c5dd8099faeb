// What a cast loses of the data that reaches it.

import type { OpSignature } from "../ast/operation.ts";
import { dataTypeOf } from "../ast/type-queries.ts";
import { fitsExactly, floatLoss } from "./conversion-loss.ts";
import type { Term } from "./numbers/term.ts";
import { CASTS } from "./op-classes.ts";
import { castRounding, leavesRange, outcomeOf } from "./rounding.ts";

/** Whether the op is a cast that keeps every number. */
export function widens(op: OpSignature): boolean {
  const [from, to] = [dataTypeOf(op.operands[0]), dataTypeOf(op.results[0])];
  return CASTS.has(op.name) && from !== undefined && to !== undefined && fitsExactly(from, to);
}

/** No chain of types is longer than this, and casts to the same type are not worth following further. */
const MOST_WIDENINGS = 8;

function beforeWidening(data: Term | undefined): Term | undefined {
  let term = data?.unmoved;
  for (let step = 0; step < MOST_WIDENINGS && term?.operator === "convert" && widens(term.op); step++) {
    term = term.inputs[0]?.unmoved;
  }
  return term;
}

/** A cast loses nothing of a constant that it keeps exactly. One that leaves the range is an overflow or underflow. */
function isSettledConstant(cast: Term): boolean {
  const rounding = castRounding(cast);
  return rounding !== undefined && (outcomeOf(rounding).firstChanged === undefined || leavesRange(rounding));
}

/** The type of a cast's data before any widening, the type that it is cast to, and what is lost. */
export function castLossOf(cast: Term) {
  const [from, to] = [beforeWidening(cast.inputs[0])?.type, cast.type];
  const loss = floatLoss(from, to);
  return from && to && loss && !isSettledConstant(cast) ? { from, to, loss } : undefined;
}
