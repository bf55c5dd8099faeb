import { resolveSymbol } from "../analysis/symbols.ts";
import { isImplied, parentOp } from "../ast/navigation.ts";
import type { Module, Operation, Value } from "../ast/operation.ts";
import { canonicalName, definitionSpan, groupName } from "../ast/value-names.ts";
import type { Layouts } from "../parser/layout/layouts.ts";
import type { ParsedModule } from "../parser/parse-module.ts";
import * as t from "../parser/scan/tokens.ts";
import { symbolText } from "../parser/scan/unquote.ts";
import { countUpTo } from "../source/source-text.ts";
import type { Span } from "../source/span.ts";

/** A token, with the symbols before it where it ends a path such as `@a::@b`. */
export interface Word {
  readonly token: t.Token;
  readonly path: readonly string[];
}

const isAlias = ({ tokenType, image }: t.Token): boolean =>
  (tokenType === t.HashName || tokenType === t.BangName) && !image.includes(".");

/** What all the mentions of one thing have in common, however they are spelt. */
const stemOf = ({ tokenType, image }: t.Token): string =>
  tokenType === t.SymbolName ? `@${symbolText(image)}` : tokenType === t.ValueName ? groupName(image) : image;

/** What the names in the text of one module stand for: values, symbols and aliases. */
export class Names {
  readonly module: Module;
  readonly layouts: Layouts;
  private readonly written: readonly Operation[];
  private readonly starts: readonly number[];

  constructor(
    { module, layouts }: ParsedModule,
    private readonly span: Span,
  ) {
    this.module = module;
    this.layouts = layouts;
    this.written = module.ops.filter((op) => !isImplied(op));
    this.starts = this.written.map(({ start }) => start);
  }

  /** The innermost op whose text holds the offset. */
  opAt(offset: number): Operation | undefined {
    let op = this.written[countUpTo(this.starts, offset) - 1];
    while (op && op.end <= offset) op = parentOp(op);
    return op;
  }

  /** A cursor just after a name is still on it. */
  wordAt(offset: number): Word | undefined {
    const start = Math.max(this.span.start, this.layouts.text.lastIndexOf("\n", offset - 1) + 1);
    for (const word of this.wordsIn({ start, end: this.span.end })) {
      const { token } = word;
      if (token.startOffset > offset) break;
      if (offset < t.endOf(token) || (offset === t.endOf(token) && token.image.length > 1)) return word;
    }
    return undefined;
  }

  /** The value that a name stands for, or at the definition of a group such as `%0:2`, all of its members. */
  valuesOf({ tokenType, image, startOffset }: t.Token): readonly Value[] {
    const op = tokenType === t.ValueName ? this.opAt(startOffset) : undefined;
    if (!op) return [];
    const args = op.wrapped ? [] : op.regions.flatMap(({ blocks }) => blocks.flatMap((block) => block.args));
    const defined = [...op.results, ...args].filter(({ offset, name }) => offset === startOffset && name !== "");
    if (defined.length > 0) return defined;
    const used = op.operands.find(({ name, owner }) => owner && canonicalName(name) === canonicalName(image));
    return used ? [used] : [];
  }

  symbolOf({ token, path }: Word): Operation | undefined {
    const op = token.tokenType === t.SymbolName ? this.opAt(token.startOffset) : undefined;
    return op && resolveSymbol(op, { kind: "symbol", path });
  }

  /** Where a symbol's op writes its name: as `@name`, or as the string of `sym_name`. */
  nameOfSymbol(op: Operation): Span | undefined {
    const inDictionary = this.layouts.of(op).entry("sym_name")?.value;
    if (inDictionary) return inDictionary;
    for (const token of this.layouts.ownTokens(op)) if (token.tokenType === t.SymbolName) return t.spanOf(token);
    return undefined;
  }

  definitionOf(word: Word): Span | undefined {
    const [value] = this.valuesOf(word.token);
    if (value) return definitionSpan(value);
    const symbol = this.symbolOf(word);
    if (symbol) return this.nameOfSymbol(symbol);
    return isAlias(word.token) ? this.definitionOfAlias(word.token.image) : undefined;
  }

  /** The mentions of what a word stands for, in the order of the text, without its definition. */
  referencesTo(word: Word): Span[] {
    const definition = this.definitionOf(word);
    if (!definition) return [];
    const [stem, values, symbol] = [stemOf(word.token), this.valuesOf(word.token), this.symbolOf(word)];
    const isSame = (other: Word) =>
      values.length > 0
        ? this.valuesOf(other.token).some((each) => values.includes(each))
        : this.symbolOf(other) === symbol;
    const spans: Span[] = [];
    for (const other of this.wordsIn(this.span)) {
      const { token } = other;
      if (token.tokenType !== word.token.tokenType || token.startOffset === definition.start) continue;
      if (stemOf(token) === stem && isSame(other)) spans.push(t.spanOf(token));
    }
    return spans;
  }

  private definitionOfAlias(name: string): Span | undefined {
    let last: t.Token | undefined;
    for (const token of this.layouts.tokensIn(this.span)) {
      if (token.tokenType === t.Equals && last?.image === name) return t.spanOf(last);
      last = token;
    }
    return undefined;
  }

  private *wordsIn(span: Span): Generator<Word> {
    let [path, continues]: [readonly string[], boolean] = [[], false];
    for (const token of this.layouts.tokensIn(span)) {
      if (token.tokenType === t.SymbolName) path = [...(continues ? path : []), symbolText(token.image)];
      continues = token.tokenType === t.DoubleColon;
      yield { token, path };
    }
  }
}
