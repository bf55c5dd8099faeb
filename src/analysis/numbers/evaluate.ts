// Finds the range of a term when it is first asked for, along with those of all that it is computed from.
import { asString } from "../../ast/attribute-queries.ts";
import type { Attributes } from "../../ast/attributes.ts";
import { rangeOfCarry } from "./loops.ts";
import { ANYTHING, type Range, rangeFrom, rangeOfType, roundedTo, truncatedTo } from "./range.ts";
import { type Loop, outermost, type Term } from "./term.ts";
import { activated, TRANSFERS } from "./transfer.ts";

/** Each loop's body is gone through twice, so only this many levels of loops inside loops are. */
const DEEPEST_REFINED_LOOP = 4;

/** An unknown op, such as the gradient of an activation, may pass on the loss scale of any operand. */
function unknownRange({ inputs }: Term): Range {
  let factor = 1;
  for (const input of inputs) if (input.format) factor = Math.max(factor, input.range.factor);
  return factor === 1 ? ANYTHING : rangeFrom(ANYTHING, 0, undefined, factor);
}

/** The range of a term's numbers as they would be in a type without limits. */
export function exactRangeOf(term: Term): Range {
  const { inputs, operator, op } = term;
  const transfer = TRANSFERS[operator];
  if (!transfer) return operator === "read" || operator === "carry" ? ANYTHING : unknownRange(term);
  const range = transfer(
    term,
    inputs[0]?.range ?? ANYTHING,
    inputs[1]?.range ?? ANYTHING,
    inputs[2]?.range ?? ANYTHING,
  );
  if (op.attributes.size === 0 || operator === "carried") return range;
  const activation = asString(op.attributes.get("fused_activation_function"));
  return activation ? activated(range, activation) : range;
}

function storedRange(term: Term, exact: Range): Range {
  const { type, format } = term;
  if (!type) return ANYTHING;
  if (type.kind === "integer" || type.kind === "index") return truncatedTo(exact, type);
  if (!format) return rangeOfType(type);
  const range = roundedTo(exact, format);
  const isScale = range.least !== range.greatest && term.count === 1;
  return isScale ? rangeFrom(range, range.grain, range.reached, Number.NaN) : range;
}

/** Equal constants share their attributes, and so their range. */
const constantRanges = new WeakMap<Attributes, { readonly type: Term["type"]; readonly range: Range }>();

function constantRange(term: Term): Range {
  const known = constantRanges.get(term.op.attributes);
  if (known && known.type === term.type) return known.range;
  const range = storedRange(term, exactRangeOf(term));
  constantRanges.set(term.op.attributes, { type: term.type, range });
  return range;
}

function evaluate(term: Term): void {
  const source = term.inputs[0];
  if (term.operator === "constant") term.evaluated = constantRange(term);
  else if (term.operator === "move" && source && source.type === term.type && term.count !== 1)
    term.evaluated = source.range;
  else term.evaluated = storedRange(term, exactRangeOf(term));
}

function depthOf(loop: Loop): number {
  let depth = 0;
  for (let outer = loop.outer; outer && depth < DEEPEST_REFINED_LOOP; outer = outer.outer) depth++;
  return depth;
}

/** A body is first evaluated for any carried values. That bounds them, and the bounds narrow the body in turn. */
function evaluateNest({ nest, first }: Loop, terms: readonly Term[]): void {
  let done = first;
  for (const loop of nest) {
    for (const term of terms.slice(done, loop.end)) evaluate(term);
    done = loop.end;
    if (depthOf(loop) >= DEEPEST_REFINED_LOOP) continue;
    for (const term of terms.slice(loop.first, loop.end)) {
      if (term.operator === "carry") term.evaluated = storedRange(term, rangeOfCarry(term));
      else evaluate(term);
    }
  }
}

/** All that a loop takes from before it. */
function sourcesBefore({ nest, first, end }: Loop, terms: readonly Term[]): Term[] {
  const yielded = nest.flatMap((loop) => [...loop.next.values(), ...(loop.control ? [loop.control] : [])]);
  return [...terms.slice(first, end).flatMap((term) => term.inputs), ...yielded].filter(({ id }) => id < first);
}

/** It keeps its own stack, since a chain of terms may be as long as the module. A loop is evaluated as a whole. */
export function evaluateOnDemand(wanted: Term, terms: readonly Term[]): Range {
  const pending = [wanted];
  for (let term = pending.at(-1); term; term = pending.at(-1)) {
    const waiting = pending.length;
    if (!term.evaluated) {
      const loop = term.loop && !term.isFixed ? outermost(term.loop) : undefined;
      for (const source of loop ? sourcesBefore(loop, terms) : term.inputs) if (!source.evaluated) pending.push(source);
      if (pending.length > waiting) continue;
      if (loop) evaluateNest(loop, terms);
      else evaluate(term);
    }
    pending.pop();
  }
  return wanted.evaluated ?? ANYTHING;
}
