import type { Attribute, Attributes } from "../ast/attributes.ts";
import type { Location } from "../ast/location.ts";
import type { Block, Region } from "../ast/operation.ts";
import type { FunctionType, Type } from "../ast/types.ts";
import type { ValueName } from "./scan/value-name.ts";

/** An argument of a region's entry block that the op's syntax declares. */
export interface Argument {
  readonly use: ValueName;
  readonly type: Type;
  readonly location?: Location;
}

/** What a custom syntax fills in. Where a type is left out or unknown, the operand takes that of its definition. */
export interface OpParts {
  operands: ValueName[];
  operandTypes: Type[];
  resultTypes: Type[];
  attributes: Map<string, Attribute>;
  regions: Region[];
  successors: Block[];
}

/** An op that a custom syntax implies without spelling it out. Operands index the values made so far in its block. */
export interface ImpliedOp {
  readonly name: string;
  readonly operands: readonly number[];
  readonly resultTypes: readonly Type[];
  readonly attributes?: Attributes;
}

export type TokenKind = "keyword" | "integer" | "float" | "string" | "operand" | "symbol" | "successor" | "other";

/** What a custom syntax may ask of the parser. Each method consumes what it reads, and throws where it is not there. */
export interface OpReader {
  readonly opName: string;
  /** The name as it is written: perhaps without its dialect, or in an older spelling. */
  readonly writtenName: string;
  /** How many results are named before the `=`; 0 when there is none. */
  readonly resultCount: number;
  /** The next token, or the one after it. Punctuation is one character, except for `->` and `::`. */
  peek(ahead?: 1 | 2): { readonly kind: TokenKind; readonly text: string };
  /** Whether that punctuation or keyword comes next. */
  at(text: string): boolean;
  accept(text: string): boolean;
  expect(text: string): void;
  /** Whether the next token is the first on its line. */
  atLineStart(): boolean;
  keyword(): string;
  /** Reads an integer, which may have a minus sign. */
  integer(): number;
  string(): string;
  symbol(): string;
  /** One or more items between commas. */
  list<Item>(item: () => Item): Item[];
  /** Zero or more items between commas, inside these brackets. */
  bracketed<Item>(open: "(" | "[" | "{" | "<", item: () => Item): Item[];
  /**
   * Wraps the reader of a list item, so that an item with the same text as the last is reused.
   * Items must not name values.
   */
  repeatable<Item>(item: () => Item): () => Item;
  /** The raw text inside the bracket that comes next. */
  balanced(): string;
  atType(): boolean;
  type(): Type;
  /** Reads one or more types, between commas. */
  types(): Type[];
  functionType(): FunctionType;
  /** After an arrow: one type, or a list in parentheses. */
  resultTypes(): Type[];
  /** With a type given, a number or a dense literal takes that one, and no `: type` follows it. */
  attribute(type?: Type): Attribute;
  /** Reads the `<…>` of the dialect attribute of that name, whose `#name` the syntax leaves out. */
  shortAttribute(name: string): Attribute;
  /** Empty where no `{` comes next. */
  optionalDictionary(): Attributes;
  operand(): ValueName;
  /** Reads zero or more operands. It stops before a comma that no operand follows. */
  operands(): ValueName[];
  /** Reads a `loc(...)`, if one comes next. */
  optionalLocation(): Location | undefined;
  successor(): Block;
  /** `implicitTerminator` names the op to add where a block does not end in it. */
  region(args?: readonly Argument[], implicitTerminator?: string): Region;
  /** A region that has its one block even where nothing is written in it. */
  singleBlockRegion(): Region;
  /** A region whose terminator, where it is left out, passes on the results of the op before it. */
  yieldingRegion(terminator: string): Region;
  /**
   * Runs `read` on the text between the op's name and its region, unless an earlier op's line was the same but for the
   * names of its operands. The attributes are then shared, and must not be changed.
   */
  head(parts: OpParts, read: () => void): void;
  /** A region without a block, as a declaration has. */
  emptyRegion(): Region;
  /** A region of one block that the text does not spell out. */
  impliedRegion(argTypes: readonly Type[], ops: readonly ImpliedOp[]): Region;
  /** A region made of the generic op that comes next, and a terminator that yields its results. */
  wrappedOp(terminator: string): Region;
  /** Ends the op with a syntax error at the next token. */
  fail(message: string): never;
  /** Ends the op with a syntax error at its name. */
  reject(message: string): never;
  /** Ends the op without a finding: it is skipped, and counted as unread. */
  giveUp(): never;
}

/** Reads what follows an op's name, up to but not including its location. */
export type CustomSyntax = (reader: OpReader, parts: OpParts) => void;

/** Custom syntaxes, by the full names of their ops. */
export type Forms = Readonly<Record<string, CustomSyntax>>;
