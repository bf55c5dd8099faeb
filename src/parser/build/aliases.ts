import type { Attribute } from "../../ast/attributes.ts";
import type { Location } from "../../ast/location.ts";
import { unknownAttribute } from "../../ast/make-attribute.ts";
import type { Type } from "../../ast/types.ts";
import type { Span } from "../../source/span.ts";
import { ParseFault } from "../faults.ts";
import { LIMITS, limitFault } from "../limits.ts";
import type { RawText } from "../scan/raw-text.ts";
import { spanOf, type Token } from "../scan/tokens.ts";

interface Alias {
  /** For a type alias, this is a type attribute that wraps the type. */
  readonly value: Attribute;
  /** The span of the whole definition, once it has been read. */
  readonly span: Span;
  /** The nesting and the length that it would have if it were written out. */
  readonly depth: number;
  readonly length: number;
}

const DEFINITION = /^[ \t]*([#!][\w$-]+)[ \t]*=/gm;

const aliasFault = (span: Span, message: string) => new ParseFault({ rule: "syntax/alias", span, message });

/**
 * The `#name` and `!name` definitions of a module.
 * It also tracks how deep types and attributes nest, since aliases add depth.
 */
export class Aliases {
  readonly locations = new Map<string, Location>();
  depth = 0;
  private deepest = 0;
  private expandedLength = 0;
  /** Each location alias in use, with the offset of its first use. */
  private readonly locationUses = new Map<string, Extract<Location, { kind: "alias" }> & { readonly start: number }>();
  private readonly defined = new Map<string, Alias>();
  private readonly beingDefined = new Set<string>();
  private namesByType: Map<string, string> | undefined;
  private definitionOffsets: Map<string, number> | undefined;

  /** `readAt` reads the definition at an offset, and leaves the parser where it was. */
  constructor(
    private readonly raw: RawText,
    private readonly readAt: (offset: number) => void,
  ) {}

  descend(at: Token, levels = 1): void {
    this.depth += levels;
    this.deepest = Math.max(this.deepest, this.depth);
    if (this.depth > LIMITS.valueDepth) {
      throw limitFault(spanOf(at), `types or attributes are nested more than ${LIMITS.valueDepth} deep`);
    }
  }

  private has(name: string): boolean {
    return this.locations.has(name) || this.defined.has(name);
  }

  /**
   * If an earlier use has already read this definition, gives its end.
   * If that read failed, gives the end of its name.
   */
  endOfDefinition(name: Token): number | undefined {
    const span = this.defined.get(name.image)?.span;
    return span?.start === name.startOffset ? span.end : undefined;
  }

  /** Stores what `read` gives. An alias that cannot be read is unknown from then on, so its uses stay silent. */
  define(name: Token, read: () => Attribute, consumedEnd: () => number): void {
    const span = spanOf(name);
    if (this.defined.has(name.image)) throw aliasFault(span, `${name.image} is defined twice`);
    const { depth, deepest, expandedLength } = this;
    this.defined.set(name.image, { value: unknownAttribute, span, depth: 0, length: 0 });
    this.beingDefined.add(name.image);
    this.deepest = depth;
    try {
      const value = read();
      const length = this.expandedLength - expandedLength + consumedEnd() - span.end;
      const longest = Math.max(LIMITS.aliasExpansion, this.raw.end - this.raw.start);
      if (length > longest) throw limitFault(span, `${name.image} stands for more than ${longest} characters`);
      this.defined.set(name.image, {
        value,
        span: { ...span, end: consumedEnd() },
        depth: this.deepest - depth,
        length,
      });
    } finally {
      this.beingDefined.delete(name.image);
      Object.assign(this, { depth, deepest, expandedLength });
    }
  }

  attribute(name: Token): Attribute {
    if (this.beingDefined.has(name.image))
      throw aliasFault(spanOf(name), `${name.image} is defined in terms of itself`);
    if (!this.has(name.image)) this.readAhead(name);
    const alias = this.defined.get(name.image);
    if (!alias) return { kind: "dialect", name: "builtin.loc", body: name.image };
    this.expandedLength += alias.length;
    this.descend(name, alias.depth);
    this.depth -= alias.depth;
    return alias.value;
  }

  type(name: Token): Type | undefined {
    const value = this.attribute(name);
    return value.kind === "type" ? value.type : undefined;
  }

  /** The first alias of a type, if it is defined before the offset. Ask only once the module is read. */
  nameOf(type: Type, offset: number): string | undefined {
    this.namesByType ??= new Map(
      [...this.defined]
        .reverse()
        .flatMap(([name, { value }]) => (name[0] === "!" && value.kind === "type" ? [[value.type.text, name]] : [])),
    );
    const name = this.namesByType.get(type.text);
    return name && (this.defined.get(name)?.span.end ?? offset) < offset ? name : undefined;
  }

  location(name: string, start: number): Location {
    let use = this.locationUses.get(name);
    if (!use) {
      use = { kind: "alias", name, start };
      this.locationUses.set(name, use);
    }
    return use;
  }

  /** The first use of a location alias that has no definition. */
  undefinedLocation(): { readonly name: string; readonly span: Span } | undefined {
    for (const { name, start } of this.locationUses.values()) {
      if (!this.has(name)) return { name, span: { start, end: start + name.length } };
    }
    return undefined;
  }

  private readAhead(name: Token): void {
    this.definitionOffsets ??= this.findDefinitions();
    const offset = this.definitionOffsets.get(name.image);
    if (offset === undefined) {
      // Later uses stay silent.
      this.defined.set(name.image, { value: unknownAttribute, span: spanOf(name), depth: 0, length: 0 });
      throw aliasFault(spanOf(name), `the alias ${name.image} is not defined`);
    }
    this.descend(name);
    this.readAt(offset);
    this.depth--;
  }

  private findDefinitions(): Map<string, number> {
    const { text, start, end } = this.raw;
    const offsets = new Map<string, number>();
    for (const { 1: name = "", index } of text.slice(start, end).matchAll(DEFINITION)) {
      if (!offsets.has(name)) offsets.set(name, start + index);
    }
    return offsets;
  }
}
