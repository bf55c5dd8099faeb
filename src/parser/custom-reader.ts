import type { TokenType } from "chevrotain";
import type { Attribute, Attributes } from "../ast/attributes.ts";
import type { Location } from "../ast/location.ts";
import type { Block, Operation, Region } from "../ast/operation.ts";
import type { FunctionType, Type } from "../ast/types.ts";
import type { Dialects } from "../dialects/dialects.ts";
import { NO_ATTRIBUTES } from "./build/new-op.ts";
import { type ResultGroup, resultCountOf } from "./build/result-groups.ts";
import { ParseFault, syntaxFault } from "./faults.ts";
import type { OperationGrammar } from "./grammar/operation-grammar.ts";
import type { Argument, ImpliedOp, OpParts, OpReader, TokenKind } from "./op-reader.ts";
import { CLOSERS } from "./scan/raw-text.ts";
import * as t from "./scan/tokens.ts";
import { symbolText, unquote } from "./scan/unquote.ts";
import type { ValueName } from "./scan/value-name.ts";
import { readTypeAndRepeats, repeatable } from "./shortcuts/repeats.ts";

const KINDS = new Map<TokenType, TokenKind>([
  ...[t.Identifier, t.ScalarType, ...t.keywords.values()].map((type) => [type, "keyword"] as const),
  [t.IntegerLiteral, "integer"],
  [t.FloatLiteral, "float"],
  [t.StringLiteral, "string"],
  [t.ValueName, "operand"],
  [t.SymbolName, "symbol"],
  [t.BlockName, "successor"],
]);

const TYPE_STARTS = new Set([
  t.ScalarType,
  t.Shaped,
  t.Complex,
  t.Tuple,
  t.BangName,
  t.TfHandleType,
  t.QuantType,
  t.LParen,
]);

/** What the reader needs of the module that its op is in. */
export interface ReaderHost {
  readonly grammar: OperationGrammar;
  readonly dialects: Dialects;
  /** Reads the generic op that comes next into the current block. */
  readWrappedOp(): Operation;
}

/** The grammar, as the custom syntax of one op sees it. */
export class CustomReader implements OpReader {
  readonly opName: string;
  readonly resultCount: number;
  private readonly grammar: OperationGrammar;

  constructor(
    private readonly host: ReaderHost,
    private readonly nameToken: t.Token,
    op: Operation,
    groups: readonly ResultGroup[],
  ) {
    this.grammar = host.grammar;
    this.opName = op.name;
    this.resultCount = resultCountOf(groups);
  }

  get writtenName(): string {
    return this.nameToken.image;
  }

  peek(ahead: 1 | 2 = 1): { kind: TokenKind; text: string } {
    const { tokenType, image } = ahead === 1 ? this.grammar.next : this.tokenAfterNext();
    return { kind: KINDS.get(tokenType) ?? "other", text: image };
  }

  at(text: string): boolean {
    return this.grammar.next.image === text;
  }

  accept(text: string): boolean {
    const found = this.at(text);
    if (found) this.grammar.consumeToken();
    return found;
  }

  expect(text: string): void {
    this.grammar.expect(text);
  }

  atLineStart(): boolean {
    return this.grammar.scanner.startsLine(this.grammar.next.startOffset);
  }

  keyword(): string {
    return this.take("keyword", "a keyword");
  }

  integer(): number {
    return this.grammar.integer();
  }

  string(): string {
    return unquote(this.take("string", "a string"));
  }

  symbol(): string {
    return symbolText(this.take("symbol", "a symbol such as @main"));
  }

  list<Item>(item: () => Item): Item[] {
    const items = [item()];
    while (this.accept(",")) items.push(item());
    return items;
  }

  bracketed<Item>(open: string, item: () => Item): Item[] {
    const close = CLOSERS[open] ?? open;
    this.expect(open);
    const items = this.at(close) ? [] : this.list(item);
    if (!this.accept(close)) throw this.grammar.expected(`',' or '${close}'`);
    return items;
  }

  repeatable<Item>(item: () => Item): () => Item {
    return repeatable(this.grammar, item);
  }

  balanced(): string {
    return this.grammar.balanced();
  }

  atType(): boolean {
    return TYPE_STARTS.has(this.grammar.next.tokenType);
  }

  type(): Type {
    return this.grammar.type();
  }

  types(): Type[] {
    const types: Type[] = [];
    do readTypeAndRepeats(this.grammar, types);
    while (this.accept(","));
    return types;
  }

  functionType(): FunctionType {
    const { grammar } = this;
    return grammar.next.tokenType === t.BangName ? grammar.aliasedSignature() : grammar.functionType();
  }

  resultTypes(): Type[] {
    return this.grammar.resultTypes();
  }

  attribute(type?: Type): Attribute {
    return this.grammar.attribute(type);
  }

  shortAttribute(name: string): Attribute {
    return this.grammar.bodies.shortAttribute(name, this.nameToken);
  }

  optionalDictionary(): Attributes {
    return this.at("{") ? this.grammar.dictionary() : NO_ATTRIBUTES;
  }

  operand(): ValueName {
    return this.grammar.use();
  }

  operands(): ValueName[] {
    const { grammar } = this;
    if (grammar.next.tokenType !== t.ValueName) return [];
    const uses: ValueName[] = [];
    // The last name may continue after a space, so the grammar reads it again.
    grammar.scanner.printedNames(grammar.next.startOffset, uses);
    const last = uses.pop();
    if (last && uses.length > 0) grammar.seek(last.start);
    uses.push(grammar.use());
    while (this.at(",") && this.tokenAfterNext().tokenType === t.ValueName) {
      grammar.consumeToken();
      uses.push(grammar.use());
    }
    return uses;
  }

  optionalLocation(): Location | undefined {
    return this.grammar.next.tokenType === t.Loc ? this.grammar.location() : undefined;
  }

  successor(): Block {
    return this.grammar.successor();
  }

  region(args?: readonly Argument[], implicitTerminator?: string): Region {
    const { grammar } = this;
    const region = grammar.region(args);
    if (implicitTerminator === undefined) return region;
    const { block } = grammar.state.tree.lastClosedRegion;
    if (!this.mayTerminate(block.ops.at(-1), implicitTerminator)) {
      const terminator = grammar.state.tree.addImpliedOp(block, implicitTerminator, [], grammar.consumedEnd);
      const [slot] = this.host.dialects.op(implicitTerminator)?.regions ?? [];
      if (slot && !slot.arity) grammar.state.tree.addEmptyBody(terminator);
    }
    return region;
  }

  singleBlockRegion(): Region {
    const region = this.region();
    return region.blocks.length > 0 ? region : this.impliedRegion([], []);
  }

  yieldingRegion(terminator: string): Region {
    const region = this.region();
    const { tree } = this.grammar.state;
    const { block } = tree.lastClosedRegion;
    const last = block.ops.at(-1);
    // The results of an op that could not be read are not known.
    if (!last || (last.status === "read" && last.name !== terminator)) {
      tree.addImpliedOp(block, terminator, last?.results ?? [], this.grammar.consumedEnd);
    }
    return region;
  }

  head(parts: OpParts, read: () => void): void {
    const { grammar } = this;
    const { lines, tree } = grammar.state;
    const line = lines.lineAt(grammar.consumedEnd, `${this.opName} {`, 0);
    const known = line && lines.find(line);
    if (known) {
      parts.operands = known.operands;
      parts.operandTypes = known.operandTypes;
      parts.attributes = known.attributes;
      grammar.seek(line.end - 1);
      return;
    }
    read();
    if (line && tree.op.status === "read" && this.at("{") && grammar.next.startOffset === line.end - 1) {
      lines.remember(line, { ...parts, regions: [] });
    }
  }

  emptyRegion(): Region {
    return this.grammar.state.tree.addRegion().region;
  }

  impliedRegion(argTypes: readonly Type[], ops: readonly ImpliedOp[]): Region {
    const { tree, types } = this.grammar.state;
    // Equal types must be one object, because the engine compares signatures by identity.
    const shared = (list: readonly Type[]) => list.map((type) => types.share(type));
    const inner = ops.map((op) => ({ ...op, resultTypes: shared(op.resultTypes) }));
    return tree.addImpliedRegion(shared(argTypes), inner, this.grammar.consumedEnd);
  }

  wrappedOp(terminator: string): Region {
    const { grammar } = this;
    const { tree } = grammar.state;
    if (grammar.next.tokenType !== t.StringLiteral) throw grammar.expected("an op in generic form");
    return tree.inUnscopedRegion(grammar.next, () => {
      const wrapped = this.host.readWrappedOp();
      tree.addImpliedOp(tree.region.block, terminator, wrapped.results, grammar.consumedEnd);
    });
  }

  fail(message: string): never {
    throw this.grammar.faultAtNext(message);
  }

  reject(message: string): never {
    throw syntaxFault(t.spanOf(this.nameToken), message);
  }

  giveUp(): never {
    throw new ParseFault();
  }

  private take(kind: TokenKind, description: string): string {
    if (KINDS.get(this.grammar.next.tokenType) !== kind) throw this.grammar.expected(description);
    return this.grammar.consumeToken().image;
  }

  private tokenAfterNext(): t.Token {
    const { scanner } = this.grammar;
    const { position } = scanner;
    const token = scanner.next();
    scanner.position = position;
    return token;
  }

  private mayTerminate(op: Operation | undefined, terminator: string): boolean {
    if (!op) return false;
    return op.name === terminator || (this.host.dialects.op(op.name)?.traits.includes("IsTerminator") ?? false);
  }
}
