// All of an op's text but its values, regions and location. Most ops of a model share it with many others.
import { Trie } from "../../collections/trie.ts";
import { UserError } from "../../diagnostics/user-error.ts";
import { builtinDialects } from "../../dialects/dialects.ts";
import { UNDECODED } from "../../source/generated.ts";
import { stringLiteral } from "../binary/literals.ts";
import type { Container } from "./container.ts";
import type { Stretch } from "./cursor.ts";
import { vhloAttributeNames } from "./encodings.ts";
import type { Entry } from "./entry.ts";
import type { StoredOp, StoredValue } from "./ir.ts";
import { type Properties, propertyCursor, readProperties } from "./properties.ts";
import { functionType } from "./spell/builtin.ts";
import { type NamedValues, type Speller, UNDECODED_ATTRIBUTE } from "./speller.ts";
import { stablehloName, VhloAttributes } from "./vhlo.ts";

export interface OpText {
  readonly name: string;
  /** The quoted name, and the parenthesis before the operands. */
  readonly opening: string;
  /** Empty, or starts with a space. */
  readonly properties: string;
  /** The other attributes and the types, which follow any regions. */
  readonly tail: string;
  /** All that follows the operands, where there are no successors or regions. */
  readonly closing: string;
}

/** The part of an `OpText` that does not depend on types. Each text is empty, or starts with a space. */
interface Attributed {
  readonly name: string;
  readonly properties: string;
  readonly attributes: string;
  readonly hasUndecoded: boolean;
}

/**
 * Before there were properties, an op's own attributes were among the others, which are written after its regions.
 * These move to its first line, where the name of a function is looked for.
 */
function inherentAttributes(attributes: ReadonlyMap<string, Entry>, op: StoredOp): Properties {
  const facts = builtinDialects.op(op.name.name);
  const own = facts?.regions.length ? facts.attributes.map(({ name }) => name) : [];
  return new Map([...attributes].filter(([name]) => own.includes(name)));
}

const typeOf = ({ type }: StoredValue): Entry => type;

const markedUndecoded = (attributes: string): string =>
  `${attributes ? `${attributes.slice(0, -1)}, ` : " {"}${UNDECODED}}`;

export class OpTexts {
  private readonly known = new Trie<OpText | Attributed>();
  /** A writer that does not know VHLO keeps its types as text, and then its ops stay VHLO too. */
  readonly isPortable: boolean;

  constructor(
    private readonly container: Container,
    private readonly speller: Speller,
  ) {
    this.isPortable = container.types.some(({ dialect, isEncoded }) => dialect === "vhlo" && isEncoded);
  }

  /** `parent` is the name of the op around it, which decides what VHLO's return stands for. */
  of(op: StoredOp, parent: string): OpText {
    const untyped = this.known.child(parent).child(op.name).child(op.properties).child(op.attributes);
    let typed = untyped;
    for (const { type } of op.operands) typed = typed.child(type);
    typed = typed.child("->");
    for (const { type } of op.results) typed = typed.child(type);
    untyped.value ??= this.attributed(op, parent);
    typed.value ??= this.withTypes(untyped.value as Attributed, op);
    return typed.value as OpText;
  }

  private withTypes({ name, properties, attributes, hasUndecoded }: Attributed, op: StoredOp): OpText {
    const { speller } = this;
    const types = functionType(op.operands.map(typeOf), op.results.map(typeOf), speller);
    const tail = `${hasUndecoded || types.includes(UNDECODED) ? markedUndecoded(attributes) : attributes} : ${types}`;
    // Unlike +, a join gives one flat string, which is quicker to copy into each line.
    const [opening, closing] = [[stringLiteral(name), "("].join(""), [")", properties, tail].join("")];
    return { name, opening, properties, tail, closing };
  }

  private vhloName({ name: { dialect, name } }: StoredOp): string | undefined {
    return this.isPortable && dialect === "vhlo" ? name.slice("vhlo.".length) : undefined;
  }

  private attributed(op: StoredOp, parent: string): Attributed {
    const { speller } = this;
    const name = stablehloName(this.vhloName(op) ?? "", parent) ?? op.name.name;
    const discardable = op.attributes ? speller.entriesOf(op.attributes) : new Map<string, Entry>();
    const stored: Properties | undefined = op.properties
      ? this.decode(op, op.properties)
      : inherentAttributes(discardable, op);
    const vhloName = name === op.name.name ? undefined : this.vhloName(op);
    let own: NamedValues;
    if (!stored) {
      // The attributes are written as undecoded, so that the checks of other ops do not take them for absent.
      own = new Map(builtinDialects.op(name)?.attributes.map((slot) => [slot.name, UNDECODED_ATTRIBUTE]));
    } else if (vhloName) {
      for (const [key, value] of stored) discardable.set(key, value as Entry);
      own = new VhloAttributes(discardable, speller).convert(vhloName, name);
    } else {
      const textOf = (key: string, value: Entry | string) =>
        typeof value === "string" ? value : speller.valueOf(key, value);
      own = new Map(Array.from(stored, ([key, value]) => [key, textOf(key, value)]));
    }
    for (const key of own.keys()) discardable.delete(key);
    // Printed text that was made into bytecode again has the mark already, and gets it only once.
    const wasMarked = discardable.delete(UNDECODED);
    const others = speller.valuesOf(discardable);
    const properties = own.size > 0 ? speller.counted(` <${speller.dictionary(own)}>`) : "";
    const attributes = others.size > 0 ? speller.counted(` ${speller.dictionary(others)}`) : "";
    const hasUndecoded = wasMarked || !stored || properties.includes(UNDECODED) || attributes.includes(UNDECODED);
    return { name, properties, attributes, hasUndecoded };
  }

  private decode(op: StoredOp, stretch: Stretch): Properties | undefined {
    const { container } = this;
    const from = propertyCursor(container, stretch);
    const attribute = () => from.item(container.attributes, "attribute");
    if (!op.name.wasRegistered) {
      const held = attribute();
      return held.kind === "DictionaryAttr" ? this.speller.entriesOf(held) : undefined;
    }
    const vhloNames = vhloAttributeNames(this.vhloName(op) ?? "");
    const facts = builtinDialects.op(op.name.name);
    try {
      if (!vhloNames) return facts && readProperties(from, op.name.name, facts, container);
      const properties = new Map(vhloNames.map((name) => [name, attribute()]));
      return from.remaining === 0 ? properties : undefined;
    } catch (error) {
      // Bytes that end too soon may be the layout of another version.
      if (error instanceof UserError) return undefined;
      throw error;
    }
  }
}
