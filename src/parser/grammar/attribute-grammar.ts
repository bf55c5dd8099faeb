import type { Attribute, Attributes } from "../../ast/attributes.ts";
import { unknownAttribute } from "../../ast/make-attribute.ts";
import { i1 } from "../../ast/make-type.ts";
import type { Type } from "../../ast/types.ts";
import { denseAttribute, denseFault } from "../build/dense-literals.ts";
import { literalMisfit, numberAttribute } from "../build/number-literals.ts";
import { excerpt, syntaxFault } from "../faults.ts";
import * as t from "../scan/tokens.ts";
import { symbolText, unquote } from "../scan/unquote.ts";
import { LocationGrammar } from "./location-grammar.ts";

const UNIT: Attribute = { kind: "unit" };
const TRUE: Attribute = { kind: "integer", value: 1n, type: i1 };
const FALSE: Attribute = { kind: "integer", value: 0n, type: i1 };
const LOCATION: Attribute = { kind: "dialect", name: "builtin.loc", body: "" };
/** The body of an affine set holds `>=`, which closes no bracket. */
const AFFINE_SET_BODY = /<[^:]*:\s*\([^>]*(?:>\s*=[^>]*){0,1000}>/y;

const TYPE_FIRST = /^\s*(?:(?:tensor|vector|memref)\s*<|!)/;
/** Ends with a backslash that starts no escape. Those before it escape each other. */
const BAD_ESCAPE = /(?<!\\)(?:\\\\)*\\(?!["\\nt]|[\da-fA-F]{2})/;
const STRING_OR_COMMENT = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|\/\/.*/g;

/**
 * Replaces comments with spaces, so that offsets stay.
 * A list of strings is left alone: it may be huge, and no rule reads it.
 */
function blankComments(body: string): string {
  if (!body.includes("//") || /^[\s[]*"/.test(body)) return body;
  return body.replace(STRING_OR_COMMENT, (found) => (found[0] === '"' ? found : " ".repeat(found.length)));
}

function checkEscapes({ image, startOffset }: t.Token): void {
  const found = BAD_ESCAPE.exec(image);
  if (!found) return;
  const start = startOffset + found.index + found[0].length - 1;
  const help = 'the escapes are \\n, \\t, \\", \\\\ and a backslash with two hex digits';
  throw syntaxFault({ start, end: start + 2 }, "this string has an unknown escape", help);
}

export abstract class AttributeGrammar extends LocationGrammar {
  /** With a type given, a literal takes that one, and no `: type` follows it. */
  readonly attribute = this.RULE(
    "attribute",
    (type?: Type): Attribute =>
      this.OR<Attribute>({
        DEF: [
          { ALT: () => this.SUBRULE(this.stringAttribute, { ARGS: [type] }) },
          { ALT: () => this.SUBRULE(this.numberAttribute, { ARGS: [type] }) },
          { ALT: () => this.SUBRULE(this.elements, { ARGS: [type] }) },
          { ALT: () => this.SUBRULE(this.dialectAttribute, { ARGS: [type] }) },
          { ALT: () => (this.CONSUME(t.BooleanLiteral).image === "true" ? TRUE : FALSE) },
          { ALT: () => this.SUBRULE(this.array) },
          { ALT: () => ({ kind: "dictionary", entries: this.SUBRULE(this.dictionary) }) },
          { ALT: () => ({ kind: "type", type: this.SUBRULE(this.type) }) },
          { ALT: () => this.SUBRULE(this.symbolReference) },
          { ALT: () => this.SUBRULE(this.denseArray) },
          { ALT: () => this.SUBRULE(this.layout) },
          { ALT: () => this.SUBRULE(this.distinct) },
          { ALT: () => this.CONSUME(t.Unit) && UNIT },
          { ALT: () => this.SUBRULE(this.location) && LOCATION },
        ],
        ERR_MSG: "an attribute value",
      }),
  );

  private readonly typeSuffix = this.RULE("typeSuffix", (given?: Type): Type | undefined => {
    const written = this.OPTION({
      GATE: () => !given,
      DEF: () => {
        this.CONSUME(t.Colon);
        return this.SUBRULE(this.type);
      },
    });
    return written ?? given;
  });

  private readonly stringAttribute = this.RULE("stringAttribute", (type?: Type): Attribute => {
    const literal = this.CONSUME(t.StringLiteral);
    this.ACTION(() => literal.image.includes("\\") && checkEscapes(literal));
    const value = unquote(literal.image);
    this.SUBRULE(this.typeSuffix, { ARGS: [type] });
    return { kind: "string", value };
  });

  private readonly numberAttribute = this.RULE("numberAttribute", (given?: Type): Attribute => {
    const first = this.next;
    const literal = this.SUBRULE(this.number);
    const span = this.spanFrom(first);
    const type = this.SUBRULE(this.typeSuffix, { ARGS: [given] });
    return this.ACTION(() => {
      const number = numberAttribute(literal, type);
      if (!("message" in number)) return number;
      this.state.tree.report({ rule: "ir/literal", span, ...number });
      return unknownAttribute;
    });
  });

  private readonly elements = this.RULE("elements", (given?: Type): Attribute => {
    const keyword = this.CONSUME(t.Elements);
    const open = this.next;
    const body = this.ACTION(() => {
      if (open.tokenType !== t.Less) throw this.expected("'<'");
      return blankComments(this.balanced(true));
    });
    if (this.ACTION(() => keyword.image === "dense" && TYPE_FIRST.test(body))) return this.typeFirstDense(open);
    const type = this.SUBRULE(this.typeSuffix, { ARGS: [given] });
    return this.ACTION(() => {
      if (!type) throw this.expected("':' and the type of the constant");
      if (keyword.image === "dense") return this.dense(body, t.endOf(open), type);
      if (keyword.image === "sparse") return { kind: "elements", type, content: { form: "sparse" } };
      const resource = keyword.image === "dense_resource" ? body.trim() : undefined;
      return { kind: "elements", type, content: { form: "elided", resource } };
    });
  });

  /** Since MLIR 23: `dense<tensor<2xi32> : [1 : i32, 2 : i32]>`. No rule reads the items of this form. */
  private typeFirstDense(open: t.Token): Attribute {
    this.seek(t.endOf(open));
    const type = this.type();
    this.expect(":");
    this.state.aliases.descend(open);
    this.attribute();
    this.state.aliases.depth--;
    this.expect(">");
    return { kind: "elements", type, content: { form: "elided" } };
  }

  private dense(body: string, bodyStart: number, type: Type): Attribute {
    const text = body.trim();
    const start = bodyStart + body.length - body.trimStart().length;
    const span = { start, end: start + text.length };
    const literal = { text, span, type, removed: this.state.source.removedBetween(span.start, span.end) };
    const fault = denseFault(literal);
    if (fault) this.state.tree.report(fault);
    return fault || type.kind === "unknown" ? unknownAttribute : denseAttribute(literal);
  }

  private readonly dialectAttribute = this.RULE("dialectAttribute", (type?: Type): Attribute => {
    const name = this.CONSUME(t.HashName);
    const body = this.ACTION(() => this.adjacentBody());
    const aliased = this.ACTION(() => body === undefined && !name.image.includes("."));
    if (aliased) return this.state.aliases.attribute(name);
    const attribute = this.ACTION(() => this.bodies.attribute(name, body));
    const typed = this.SUBRULE(this.typeSuffix, { ARGS: [type] });
    return this.ACTION((): Attribute => {
      // TensorFlow's importer keeps a constant as a serialized proto, of which only the type is read.
      const isProto =
        attribute.kind === "dialect" && attribute.name === "tf_type.tensor_proto" && typed?.kind === "tensor";
      return isProto ? { kind: "elements", type: typed, content: { form: "elided" } } : attribute;
    });
  });

  private readonly array = this.nestingRule("array", (): Attribute => {
    const items: Attribute[] = [];
    this.CONSUME(t.LSquare);
    this.MANY_SEP({ SEP: t.Comma, DEF: () => items.push(this.SUBRULE(this.attribute)) });
    this.CONSUME(t.RSquare, { ERR_MSG: "',' or ']'" });
    return { kind: "array", items };
  });

  readonly dictionary = this.nestingRule("dictionary", (): Attributes => {
    const entries = new Map<string, Attribute>();
    this.CONSUME(t.LBrace);
    this.MANY_SEP({ SEP: t.Comma, DEF: () => this.SUBRULE(this.entry, { ARGS: [entries] }) });
    this.CONSUME(t.RBrace, { ERR_MSG: "',' or '}'" });
    return entries;
  });

  private readonly entry = this.RULE("entry", (entries: Map<string, Attribute>): void => {
    const key = this.OR({
      DEF: [{ ALT: () => this.CONSUME(t.Word) }, { ALT: () => this.CONSUME(t.StringLiteral) }],
      ERR_MSG: "an attribute name",
    });
    let first: t.Token | undefined;
    const value = this.OPTION(() => {
      this.CONSUME(t.Equals);
      first = this.next;
      return this.SUBRULE(this.attribute);
    });
    this.ACTION(() => {
      const name = key.tokenType === t.StringLiteral ? unquote(key.image) : key.image;
      if (entries.has(name)) {
        const message = `the attribute ${excerpt(name)} is written twice`;
        this.state.tree.report({
          rule: "syntax/duplicate-attribute",
          span: t.spanOf(key),
          message,
          help: "remove one",
        });
      }
      const recorded = this.state.recorder?.entry(value ?? UNIT, {
        key: t.spanOf(key),
        value: first && this.spanFrom(first),
      });
      entries.set(name, recorded ?? value ?? UNIT);
    });
  });

  private readonly symbolReference = this.RULE("symbolReference", (): Attribute => {
    const path: string[] = [];
    this.AT_LEAST_ONE_SEP({ SEP: t.DoubleColon, DEF: () => path.push(symbolText(this.CONSUME(t.SymbolName).image)) });
    return { kind: "symbol", path };
  });

  private readonly denseArray = this.nestingRule("denseArray", (): Attribute => {
    const values: number[] = [];
    this.CONSUME(t.DenseArray);
    this.CONSUME(t.Less);
    const element = this.SUBRULE(this.type);
    this.OPTION(() => {
      this.CONSUME(t.Colon);
      this.AT_LEAST_ONE_SEP({
        SEP: t.Comma,
        ERR_MSG: "a number",
        DEF: () => values.push(this.SUBRULE(this.arrayItem, { ARGS: [element] })),
      });
    });
    this.CONSUME(t.Greater, { ERR_MSG: "',' or '>'" });
    return { kind: "dense-array", element, values };
  });

  private readonly arrayItem = this.RULE("arrayItem", (element: Type): number => {
    const first = this.next;
    const literal = this.OR({
      DEF: [{ ALT: () => this.SUBRULE(this.number) }, { ALT: () => this.CONSUME(t.BooleanLiteral).image }],
      ERR_MSG: "a number",
    });
    return this.ACTION(() => {
      const isBoolean = first.tokenType === t.BooleanLiteral;
      const item = isBoolean
        ? (literalMisfit(literal, element) ?? unknownAttribute)
        : numberAttribute(literal, element);
      if ("message" in item) this.state.tree.report({ rule: "ir/literal", span: this.spanFrom(first), ...item });
      return "value" in item ? Number(item.value) : Number(literal === "true");
    });
  });

  private readonly layout = this.RULE("layout", (): Attribute => {
    const keyword = this.CONSUME(t.Layout);
    return this.ACTION(() => {
      const name = `builtin.${keyword.image}`;
      if (keyword.image !== "affine_set") return { kind: "dialect", name, body: this.balanced(true) };
      const body = this.scanner.match(AFFINE_SET_BODY, this.next.startOffset);
      if (!body) throw syntaxFault(t.spanOf(keyword), "expected an affine set such as affine_set<(d0) : (d0 >= 0)>");
      this.seek(this.next.startOffset + body.length);
      return { kind: "dialect", name, body: body.slice(1, -1) };
    });
  });

  private readonly distinct = this.nestingRule("distinct", (): Attribute => {
    this.CONSUME(t.Distinct);
    this.CONSUME(t.LSquare);
    const body = this.CONSUME(t.IntegerLiteral).image;
    this.CONSUME(t.RSquare);
    this.CONSUME(t.Less);
    this.OPTION(() => this.SUBRULE(this.attribute));
    this.CONSUME(t.Greater);
    return { kind: "dialect", name: "builtin.distinct", body };
  });
}
