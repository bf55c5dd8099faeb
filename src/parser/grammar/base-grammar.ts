import type { ParserMethod } from "chevrotain";
import type { Attribute } from "../../ast/attributes.ts";
import type { Type } from "../../ast/types.ts";
import type { Span } from "../../source/span.ts";
import type { DialectBodies } from "../bodies/dialect-bodies.ts";
import { syntaxFault } from "../faults.ts";
import type { ModuleState } from "../module-state.ts";
import * as t from "../scan/tokens.ts";
import { LazyParser } from "./lazy-parser.ts";

/**
 * What all parts of the grammar share. Chevrotain first runs each rule on dummy tokens to record it,
 * so whatever builds or checks something stands in an `ACTION`.
 */
export abstract class BaseGrammar extends LazyParser {
  declare state: ModuleState;
  declare bodies: DialectBodies;
  abstract readonly type: ParserMethod<[], Type>;
  abstract readonly attribute: ParserMethod<[type?: Type], Attribute>;

  /** A rule that can contain itself, and so counts toward the nesting limit. */
  protected nestingRule<Result>(name: string, body: () => Result): ParserMethod<[], Result> {
    return this.RULE(name, () => {
      this.ACTION(() => this.state.aliases.descend(this.next));
      const result = body();
      this.ACTION(() => this.state.aliases.depth--);
      return result;
    });
  }

  protected spanFrom(first: t.Token): Span {
    return { start: first.startOffset, end: this.consumedEnd };
  }

  /** Consumes the bracket that comes next, with all up to its partner, and gives the text between them. */
  balanced(hasComments = false): string {
    const open = this.next;
    if (!"([{<".includes(open.image || " ")) throw this.expected("an opening bracket");
    const end = this.scanner.balancedEnd(open.startOffset, hasComments);
    if (end === undefined) throw syntaxFault(t.spanOf(open), `this '${open.image}' is not closed`);
    this.seek(end);
    return this.scanner.text.slice(open.startOffset + 1, end - 1);
  }

  /** The `<…>` of a dialect type or attribute, which must touch its name. */
  protected adjacentBody(): string | undefined {
    return this.next.tokenType === t.Less && this.next.startOffset === this.consumedEnd ? this.balanced() : undefined;
  }

  /** A number as written, with its sign. */
  readonly number = this.RULE("number", (): string => {
    const minus = this.OPTION(() => this.CONSUME(t.Minus));
    const digits = this.OR({
      DEF: [{ ALT: () => this.CONSUME(t.IntegerLiteral) }, { ALT: () => this.CONSUME(t.FloatLiteral) }],
      ERR_MSG: "a number",
    });
    return minus ? `-${digits.image}` : digits.image;
  });

  readonly integer = this.RULE("integer", (): number => {
    const minus = this.OPTION(() => this.CONSUME(t.Minus));
    const digits = this.CONSUME(t.IntegerLiteral);
    const magnitude = Number(digits.image);
    if (magnitude === Infinity) throw syntaxFault(t.spanOf(digits), "this integer is too large");
    return minus ? 0 - magnitude : magnitude;
  });
}
