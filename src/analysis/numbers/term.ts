import { type FloatFormat, floatFormat } from "../../ast/float-formats.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { dataTypeOf, elementCount } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import type { Operator } from "../arithmetic.ts";
import { ANYTHING, type Range } from "./range.ts";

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
  /** The most times that its body runs, where constants limit that. */
  trips: number | undefined;
}

const NO_TERMS: readonly Term[] = [];

/**
 * One computed tensor, whatever the dialect. Copies, islands and calls have no term of their own, and an op in a
 * function has one for each call, so a rule sees the program as the user wrote it.
 */
export class Term {
  range: Range = ANYTHING;
  users: readonly Term[] = NO_TERMS;
  /** The element type. For an op without results, it is that of the data that the op stores. */
  readonly type: Type | undefined;
  readonly format: FloatFormat | undefined;
  /** The term behind reshapes and broadcasts. */
  readonly unmoved: Term;
  /** The term behind reshapes, broadcasts and casts. */
  readonly core: Term;

  constructor(
    /** Terms are numbered in the order in which they run. */
    readonly id: number,
    readonly operator: TermOperator,
    readonly inputs: readonly Term[],
    readonly op: Operation,
    readonly value: Value | undefined,
    /** The innermost loop that it runs in. */
    readonly loop: Loop | undefined,
  ) {
    this.type = value ? dataTypeOf(value) : inputs.findLast((input) => input.format)?.type;
    this.format = this.type?.kind === "float" ? floatFormat(this.type) : undefined;
    const first = inputs[0];
    this.unmoved = first && operator === "move" ? first.unmoved : this;
    this.core = first && (operator === "move" || operator === "convert") ? first.core : this;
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
    return elementCount(this.value?.type);
  }

  /** The one number that every element is. */
  get constant(): number | undefined {
    return this.range.least === this.range.greatest ? this.range.least : undefined;
  }

  addUser(user: Term): void {
    if (this.users === NO_TERMS) this.users = [user];
    else if (this.users.at(-1) !== user) (this.users as Term[]).push(user);
  }
}
