import { type FloatFormat, floatFormat } from "../../ast/float-formats.ts";
import { unknownType } from "../../ast/make-type.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { dataTypeOf, elementCount } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { memoize } from "../../collections/memoize.ts";
import type { Operator } from "../arithmetic.ts";
import type { Graph } from "./graph.ts";
import type { Range } from "./range.ts";

export type TermOperator =
  | Operator
  /** An op that no row has, or a value whose source cannot be followed. */
  | "unknown"
  /** What enters and leaves a function whose callers are not known. */
  | "argument"
  | "result"
  /** The result of a branch: any one of the inputs. */
  | "either"
  /** A value that a loop changes, as its body sees it. Its input is the initial value. */
  | "carry"
  /** (carry, next value): the same value after the loop. */
  | "carried"
  /** (lower, upper, step): the counter of a `countedLoop`. */
  | "counter";

export interface Loop {
  readonly op: Operation;
  readonly outer: Loop | undefined;
  /** The ids of its terms are `first` up to, but without, `end`. */
  readonly first: number;
  end: number;
  /** For each carry, what the body yields for the next iteration. */
  readonly next: Map<Term, Term>;
  /** What decides whether it goes on: a condition, or a counter. */
  control: Term | undefined;
  /** The loops directly or further inside it, and then itself. Only an outermost loop lists any. */
  readonly nest: Loop[];
}

export function outermost(loop: Loop): Loop {
  let outer = loop;
  while (outer.outer) outer = outer.outer;
  return outer;
}

const isFixed = (term: Term): boolean => term.isFixed;

/** What the analysis asks of a type. Few types serve all the values of a module, so each is looked at once. */
const factsOf = memoize((shaped: Type) => {
  const type = dataTypeOf({ type: shaped });
  return { type, format: type && floatFormat(type), count: elementCount(shaped) };
});

/**
 * One computed tensor, whatever the dialect. Copies, islands and calls have no term of their own, and an op in a
 * function has one for each call, so a rule sees the program as the user wrote it.
 */
export class Term {
  /** Its range, once that has been asked for. */
  evaluated: Range | undefined = undefined;
  /** Whether it is computed from constants alone. */
  readonly isFixed: boolean;
  /** Terms are numbered in the order in which they run. */
  readonly id: number;
  private readonly facts: ReturnType<typeof factsOf>;
  /** There is a term for each op, so what only a few of them need shares one field. */
  private readonly rare: { readonly loop: Loop | undefined; readonly unmoved: Term; readonly core: Term } | undefined;

  constructor(
    private readonly graph: Graph,
    readonly operator: TermOperator,
    readonly inputs: readonly Term[],
    readonly op: Operation,
    readonly value: Value | undefined,
    loop: Loop | undefined,
  ) {
    this.id = graph.terms.push(this) - 1;
    this.facts = value ? factsOf(value.type) : factsOf(inputs.findLast((input) => input.format)?.type ?? unknownType);
    const first = inputs[0];
    this.isFixed = first
      ? operator !== "carry" && inputs.every(isFixed)
      : operator === "constant" || operator === "zeros" || operator === "ones";
    const unmoved = first && operator === "move" ? first.unmoved : this;
    const core = first && (operator === "move" || operator === "convert") ? first.core : this;
    this.rare = loop || core !== this ? { loop, unmoved, core } : undefined;
  }

  /** The innermost loop that it runs in. */
  get loop(): Loop | undefined {
    return this.rare?.loop;
  }

  /** The term behind reshapes and broadcasts. */
  get unmoved(): Term {
    return this.rare?.unmoved ?? this;
  }

  /** The term behind reshapes, broadcasts and casts. */
  get core(): Term {
    return this.rare?.core ?? this;
  }

  get range(): Range {
    return this.evaluated ?? this.graph.evaluate(this);
  }

  /** The element type. For an op without results, it is that of the data that the op stores. */
  get type(): Type | undefined {
    return this.facts.type;
  }

  get format(): FloatFormat | undefined {
    return this.facts.format;
  }

  /** The first few terms that have it as an input. */
  get users(): readonly Term[] {
    return this.graph.usersOf(this);
  }

  /** Whether it is a float of 16 bits or fewer. */
  get isSmallFloat(): boolean {
    return this.format !== undefined && this.format.fractionBits + this.format.exponentBits < 16;
  }

  /** Whether it is a float with the short range of f16 or less. That of bf16 is as long as that of f32. */
  get hasShortRange(): boolean {
    return this.format !== undefined && this.format.exponentBits < 8;
  }

  get typeName(): string {
    return this.type?.text ?? "an unknown type";
  }

  /** The number of its elements, if every dimension is known. */
  get count(): number | undefined {
    return this.facts.count;
  }

  /** The one number that every element is, if it is computed from constants alone. */
  get constant(): number | undefined {
    return this.isFixed && this.range.least === this.range.greatest ? this.range.least : undefined;
  }
}
