// All use of chevrotain's internals is in this file. They are those of version 11.2, which is pinned.
import { EmbeddedActionsParser, type TokenType } from "chevrotain";
import { excerpt, type ParseFault, syntaxFault } from "../faults.ts";
import { Scanner } from "../scan/scanner.ts";
import * as t from "../scan/tokens.ts";

type Lookahead = (...args: unknown[]) => unknown;

const eager = EmbeddedActionsParser.prototype as unknown as { preComputeLookaheadFunctions(rules: unknown[]): void };

/** A chevrotain parser that pulls tokens from the scanner instead of a vector, and throws our own faults. */
export abstract class LazyParser extends EmbeddedActionsParser {
  scanner = new Scanner("", 0, 0);
  /** The one token of lookahead. */
  next = this.scanner.next();
  /** Where the last token that was consumed ends. */
  consumedEnd = 0;
  /** Chevrotain's count of consumed tokens: it must grow, or a repetition thinks that it is stuck. */
  declare private currIdx: number;
  declare private readonly currRuleShortName: number;
  declare private readonly shortRuleNameToFull: Readonly<Record<number, string>>;
  declare private readonly lookAheadFuncsCache: ReadonlyMap<number, Lookahead>;

  constructor(validateGrammar: boolean) {
    super(t.vocabulary, { maxLookahead: 1, skipValidations: !validateGrammar });
  }

  /** Chevrotain would work out the lookahead of every rule at the start, and a file needs that of only some. */
  protected preComputeLookaheadFunctions(): void {}

  protected getLaFuncFromCache(key: number): Lookahead | undefined {
    const known = this.lookAheadFuncsCache.get(key);
    if (known) return known;
    const rule = this.getGAstProductions()[this.shortRuleNameToFull[this.currRuleShortName] ?? ""];
    eager.preComputeLookaheadFunctions.call(this, [rule]);
    return this.lookAheadFuncsCache.get(key);
  }

  /** Goes on at an offset, after text that was read without tokens. */
  seek(offset: number): void {
    this.currIdx++;
    this.consumedEnd = offset;
    this.scanner.position = offset;
    this.next = this.scanner.next();
  }

  consumeToken(): t.Token {
    const token = this.next;
    this.seek(t.endOf(token));
    return token;
  }

  /**
   * A syntax error at the next token.
   * If that is on a later line and starts no statement, the error points to the last token read.
   */
  faultAtNext(message: string, startsStatement = false): ParseFault {
    const { next, consumedEnd } = this;
    if (next.tokenType === t.UnterminatedString) {
      return syntaxFault(t.spanOf(next), "this string does not end on its line", 'close it with "');
    }
    const atEnd = next.tokenType === t.End;
    const onLaterLine = !startsStatement && this.scanner.lineEnd(consumedEnd) <= next.startOffset;
    const span = atEnd || onLaterLine ? { start: Math.max(0, consumedEnd - 1), end: consumedEnd } : t.spanOf(next);
    return syntaxFault(span, message, atEnd ? "the text may have been cut off; write the dump again" : undefined);
  }

  expected(what: string, startsStatement = false): ParseFault {
    const found = this.next.tokenType === t.End ? "the end of the text" : `'${excerpt(this.next.image)}'`;
    return this.faultAtNext(`expected ${what}, but found ${found}`, startsStatement);
  }

  /** Consumes that punctuation or keyword, outside a rule. */
  expect(text: string): void {
    if (this.next.image !== text) throw this.expected(`'${text}'`);
    this.consumeToken();
  }

  protected override LA(): t.Token {
    return this.next;
  }

  protected override LA_FAST(): t.Token {
    return this.next;
  }

  protected consumeInternalError(type: TokenType, _found: t.Token, options?: { ERR_MSG?: string }): never {
    throw this.expected(options?.ERR_MSG ?? type.LABEL ?? type.name);
  }

  protected raiseNoAltException(_occurrence: number, description?: string): never {
    throw this.expected(description ?? "something else");
  }

  protected raiseEarlyExitException(_occurrence: number, _kind: number, description?: string): never {
    throw this.expected(description ?? "at least one item");
  }

  // Custom syntaxes call rules from outside, and the input goes on after each.
  protected onBeforeParse(): void {}
  protected onAfterParse(): void {}
}
