import type { Attribute } from "../../ast/attributes.ts";
import { unknownAttribute } from "../../ast/make-attribute.ts";
import { holderType, opaqueType, unknownType } from "../../ast/make-type.ts";
import { dialectOf } from "../../ast/navigation.ts";
import { tfTypeNamed } from "../../ast/tf-types.ts";
import { isUnknown } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { type Slip, slipFinding } from "../../diagnostics/slips.ts";
import { bodyFormOf, bodyForms, isTfTypeDialect, type Sort } from "../../dialects/body-forms.ts";
import { slipsAmong } from "../../dialects/name-slips.ts";
import { UNDECODED } from "../../source/generated.ts";
import { dialectName } from "../build/dialect-name.ts";
import { CustomReader, type ReaderHost } from "../custom-reader.ts";
import { syntaxFault } from "../faults.ts";
import type { OpReader } from "../op-reader.ts";
import * as t from "../scan/tokens.ts";
import { FormReader, UnknownField } from "./form-reader.ts";
import { checkedAttribute } from "./text-bodies.ts";

/** The oldest spelling, `#dialect<"name<…>">`, has its body inside a string. */
const isQuoted = (token: t.Token, written: string | undefined): boolean =>
  !token.image.includes(".") && /^\s*"/.test(written ?? "");

/**
 * Makes the attributes and types of dialects. The grammar has passed over the brackets, as it must for any dialect.
 * Where the name is one that we know, this goes back and parses what is in them.
 */
export class DialectBodies {
  constructor(private readonly host: ReaderHost) {}

  attribute(token: t.Token, written: string | undefined): Attribute {
    const parts = dialectName(token.image, written);
    if (parts.name === UNDECODED) return unknownAttribute;
    const form = bodyFormOf("attributes", parts.name);
    if (!form && this.reportsSlip("attributes", token, parts.name)) return unknownAttribute;
    const isParsed = typeof form === "object" && !isQuoted(token, written);
    if (isParsed && !this.rereadFrom(token, this.bodyStart(token), (reader) => this.isKnownBody(reader, parts.name)))
      return unknownAttribute;
    return checkedAttribute(parts, (complaint) => {
      throw syntaxFault(t.spanOf(token), complaint);
    });
  }

  /** Reads the `<…>` that comes next, in the custom form of the op whose name is `token`. */
  shortAttribute(name: string, token: t.Token): Attribute {
    const { grammar } = this.host;
    const { startOffset } = grammar.next;
    const body = grammar.balanced().trim();
    const isKnown = this.rereadFrom(token, startOffset, (reader) => this.isKnownBody(reader, name));
    return isKnown ? { kind: "dialect", name, body } : unknownAttribute;
  }

  type(token: t.Token, written: string | undefined): Type {
    const { types } = this.host.grammar.state;
    const { name, body } = dialectName(token.image, written);
    if (name === UNDECODED) return unknownType;
    const dialect = dialectOf(name);
    const form = bodyFormOf("types", name);
    // A name or a spelling that a known dialect may gain later must not fail an op's constraints.
    if (!form && (this.reportsSlip("types", token, name) || dialect === "" || bodyForms.types(dialect).size > 0))
      return unknownType;
    if (isTfTypeDialect(dialect)) return (body === "" && tfTypeNamed(name.slice(dialect.length + 1))) || unknownType;
    if (dialect === "quant") return unknownType;
    if (form !== "types" || isQuoted(token, written)) return types.share(opaqueType(name, body));
    const members = this.rereadFrom(token, this.bodyStart(token), (reader) => {
      reader.expect("<");
      const listed = reader.types();
      reader.expect(">");
      return listed;
    });
    return members.some(isUnknown) ? unknownType : types.share(holderType(name, members));
  }

  private isKnownBody(reader: OpReader, name: string): boolean {
    const { grammar } = this.host;
    try {
      new FormReader(reader, () => t.spanOf(grammar.next)).body(name, bodyFormOf("attributes", name));
      return true;
    } catch (fault) {
      if (!(fault instanceof UnknownField)) throw fault;
      if (fault.slip.meant.length > 0) this.mention(`field of #${fault.attribute}`, fault.slip);
      return false;
    }
  }

  /** Reads from an earlier offset, and then goes on where the grammar was. */
  private rereadFrom<Result>(token: t.Token, offset: number, read: (reader: OpReader) => Result): Result {
    const { grammar } = this.host;
    const { consumedEnd, state } = grammar;
    state.aliases.descend(token);
    grammar.seek(offset);
    const result = read(new CustomReader(this.host, token, state.tree.op, []));
    state.aliases.depth--;
    grammar.seek(consumedEnd);
    return result;
  }

  /** The name after the dialect, in `#dialect<name …>`. */
  private innerName(token: t.Token) {
    const { scanner } = this.host.grammar;
    const lead = scanner.match(/<\s*"?/y, t.endOf(token));
    const start = t.endOf(token) + lead.length;
    return { start, end: start + scanner.match(/[\w.]+/y, start).length };
  }

  private bodyStart(token: t.Token): number {
    return token.image.includes(".") ? t.endOf(token) : this.innerName(token).end;
  }

  private reportsSlip(sort: Sort, token: t.Token, name: string): boolean {
    const meant = name.includes(".") ? slipsAmong(sort)(name) : [];
    const [first] = meant;
    if (first === undefined) return false;
    const what = sort === "types" ? "type" : "attribute";
    const span = { start: token.startOffset + 1, end: t.endOf(token) };
    const dialect = dialectOf(name);
    const ownName = (full: string) => full.slice(dialect.length + 1);
    if (token.image.includes(".")) this.mention(what, { span, written: name, meant });
    else if (dialectOf(first) !== dialect)
      this.mention("dialect", { span, written: dialect, meant: meant.map(dialectOf) });
    else
      this.mention(`${what} of ${dialect}`, {
        span: this.innerName(token),
        written: ownName(name),
        meant: meant.map(ownName),
      });
    return true;
  }

  private mention(what: string, slip: Slip): void {
    this.host.grammar.state.tree.mention({ rule: "syntax/misspelt-name", ...slipFinding(what, slip) });
  }
}
