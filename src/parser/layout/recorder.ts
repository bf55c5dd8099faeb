import type { Attribute } from "../../ast/attributes.ts";
import type { Operation } from "../../ast/operation.ts";
import type { Type } from "../../ast/types.ts";
import type { Span } from "../../source/span.ts";
import type { ValueName } from "../scan/value-name.ts";

/** One entry of an attribute dictionary. A unit attribute has no value. */
export interface EntrySpans {
  readonly key: Span;
  readonly value: Span | undefined;
}

/**
 * Notes where the grammar finds each part of an op. It hands every type and attribute back as a copy of its own, so
 * that wherever a custom syntax puts one, its identity still tells where it was written.
 */
export class Recorder {
  readonly types = new Map<Type, Span>();
  readonly entries = new Map<Attribute, EntrySpans>();
  readonly operands = new Map<Operation, { readonly uses: readonly ValueName[]; readonly types: readonly Type[] }>();

  /** `substitutes` are read in place of the types that start at those offsets, to try an edit before it is made. */
  constructor(private readonly substitutes?: ReadonlyMap<number, Type>) {}

  type(type: Type, span: Span): Type {
    const copy = { ...(this.substitutes?.get(span.start) ?? type) };
    this.types.set(copy, span);
    return copy;
  }

  entry(attribute: Attribute, spans: EntrySpans): Attribute {
    const copy = { ...attribute };
    this.entries.set(copy, spans);
    return copy;
  }
}
