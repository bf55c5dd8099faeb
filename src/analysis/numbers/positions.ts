import { roundToFormat } from "../../ast/float-formats.ts";
import type { Term } from "./term.ts";
import { sequenceOf } from "./transfer-sources.ts";

/** A position that is rounded where a term counts positions in a small float, or is the first to cast them to one. */
export function lostPositionsIn(term: Term) {
  const { core: counter, format, inputs } = term;
  if (!format || !term.isSmallFloat || (counter !== term && (inputs[0]?.isSmallFloat || counter.isSmallFloat)))
    return undefined;
  const sequence = sequenceOf(counter);
  if (!sequence || sequence.count < 2) return undefined;
  const { start, step, count } = sequence;
  if (!Number.isInteger(start) || !Number.isInteger(step)) return undefined;
  // Floats lie furthest apart at one end of the sequence. If any position is rounded, one of the last two there is.
  const ends = [count - 1, count - 2, 0, 1].map((index) => start + index * step);
  const position = ends.find((each) => roundToFormat(each, format) !== each);
  return position === undefined ? undefined : { counter, count, position, rounded: roundToFormat(position, format) };
}
