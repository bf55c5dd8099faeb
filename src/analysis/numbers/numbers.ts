// The analysis of a module's numbers. It runs once, when it is first asked, in time linear in the module.
import { asString } from "../../ast/attribute-queries.ts";
import { owningOp, rootOf } from "../../ast/navigation.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { append } from "../../collections/append.ts";
import { memoize } from "../../collections/memoize.ts";
import { TermBuilder } from "./build-terms.ts";
import { rangeOfCarry, tripsOf } from "./loops.ts";
import { ANYTHING, either, type Range, rangeFrom, rangeOfType, roundedTo, truncatedTo } from "./range.ts";
import type { Loop, Term, TermOperator } from "./term.ts";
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
  const activation = operator === "carried" ? undefined : asString(op.attributes.get("fused_activation_function"));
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

function evaluate(term: Term): void {
  const source = term.inputs[0];
  const isPlainMove = term.operator === "move" && source?.type === term.type && term.count !== 1;
  term.range = isPlainMove && source ? source.range : storedRange(term, exactRangeOf(term));
}

function depthOf(loop: Loop): number {
  let depth = 0;
  for (let outer = loop.outer; outer && depth < DEEPEST_REFINED_LOOP; outer = outer.outer) depth++;
  return depth;
}

export class Numbers {
  /** In the order in which they run. */
  readonly terms: readonly Term[];
  private readonly built: TermBuilder;
  private readonly byOperator = new Map<TermOperator, Term[]>();

  constructor(root: Operation) {
    this.built = new TermBuilder(root);
    this.terms = this.built.terms;
    let done = 0;
    for (const loop of this.built.loops) {
      this.evaluateNew(done, loop.end);
      done = loop.end;
      this.refine(loop);
    }
    this.evaluateNew(done, this.terms.length);
  }

  /** The terms of these operators. */
  computing(...operators: TermOperator[]): readonly Term[] {
    return operators.flatMap((operator) => this.byOperator.get(operator) ?? []);
  }

  /** One for each call of the value's function. */
  termsOf(value: Value | undefined): readonly Term[] {
    const latest = value && this.built.latest.get(value);
    return latest ? [...(this.built.earlier.get(value) ?? []), latest] : [];
  }

  private evaluateNew(from: number, to: number): void {
    for (let id = from; id < to; id++) {
      const term = this.terms[id] as Term;
      evaluate(term);
      append(this.byOperator, term.operator, term);
    }
  }

  /** The body was evaluated for any carried values. That bounds them, and the bounds narrow the body in turn. */
  private refine(loop: Loop): void {
    loop.trips = tripsOf(loop);
    if (depthOf(loop) >= DEEPEST_REFINED_LOOP) return;
    for (const term of this.terms.slice(loop.first, loop.end)) {
      if (term.operator === "carry") term.range = storedRange(term, rangeOfCarry(term));
      else evaluate(term);
    }
  }
}

const numbersUnder = memoize((root: Operation) => new Numbers(root));

/** The analysis of the module that an op is in. */
export const numbersAround = (op: Operation): Numbers => numbersUnder(rootOf(op));

/** One term for each call of the value's function. */
export function termsOf(value: Value | undefined): readonly Term[] {
  const op = value && owningOp(value);
  return op ? numbersAround(op).termsOf(value) : [];
}

/** What is known of a value's elements, over all the calls of its function. */
export function rangeOf(value: Value | undefined): Range {
  const [first = ANYTHING, ...others] = termsOf(value).map((term) => term.range);
  return others.reduce(either, first);
}
