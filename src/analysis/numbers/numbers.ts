// The analysis of a module's numbers. It runs once, when it is first asked, in time linear in the module.
import { owningOp, rootOf } from "../../ast/navigation.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { append } from "../../collections/append.ts";
import { memoize } from "../../collections/memoize.ts";
import { TermBuilder } from "./build-terms.ts";
import { ANYTHING, either, type Range } from "./range.ts";
import { isSmallInteger } from "./search.ts";
import type { Term, TermOperator } from "./term.ts";

export class Numbers {
  /** In the order in which they run. */
  readonly terms: readonly Term[];
  private readonly built: TermBuilder;
  private readonly smallByOperator = new Map<TermOperator, Term[]>();
  private readonly byOperator = new Map<TermOperator, Term[]>();

  constructor(root: Operation) {
    this.built = new TermBuilder(root);
    this.terms = this.built.graph.terms;
    for (const term of this.terms) {
      append(this.byOperator, term.operator, term);
      if (term.isSmallFloat || isSmallInteger(term)) append(this.smallByOperator, term.operator, term);
    }
  }

  /** The terms of these operators. */
  computing(...operators: TermOperator[]): readonly Term[] {
    const [first = [], ...others] = operators.map((operator) => this.byOperator.get(operator) ?? []);
    return others.length === 0 ? first : first.concat(...others);
  }

  /** Those of one operator that have a small float or integer type. In a mixed-precision step they are few. */
  computingSmall(operator: TermOperator): readonly Term[] {
    return this.smallByOperator.get(operator) ?? [];
  }

  /** One for each call of the value's function. */
  termsOf(value: Value | undefined): readonly Term[] {
    const latest = value && this.built.latest.get(value);
    if (!latest) return [];
    const earlier = this.built.earlier.get(value);
    return earlier ? [...earlier, latest] : [latest];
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
