// The name and the attributes of an op, as text. Most ops of a model share theirs with many others.
import { UserError } from "../../diagnostics/user-error.ts";
import { builtinDialects } from "../../dialects/dialects.ts";
import { UNDECODED } from "../../source/generated.ts";
import type { Container } from "./container.ts";
import type { Stretch } from "./cursor.ts";
import { vhloAttributeNames } from "./encodings.ts";
import type { Entry } from "./entry.ts";
import type { StoredOp } from "./ir.ts";
import { type Properties, propertyCursor, readProperties } from "./properties.ts";
import { type NamedValues, type Speller, UNDECODED_ATTRIBUTE } from "./speller.ts";
import { stablehloName, VhloAttributes } from "./vhlo.ts";

export interface OpHead {
  /** Each is empty, or starts with a space. */
  readonly properties: string;
  readonly attributes: string;
  /** The attributes, for an op that has something which could not be decoded. */
  readonly markedAttributes: string;
  readonly hasUndecoded: boolean;
}

/**
 * Before there were properties, an op's own attributes were among the others, which are written after its regions.
 * These move to its first line, where the name of a function is looked for.
 */
function ownAmong(attributes: ReadonlyMap<string, Entry>, op: StoredOp): Properties {
  const facts = builtinDialects.op(op.name.name);
  const own = facts?.regions.length ? facts.attributes.map(({ name }) => name) : [];
  return new Map([...attributes].filter(([name]) => own.includes(name)));
}

export class OpHeads {
  private readonly known = new Map<unknown, Map<unknown, Map<unknown, OpHead>>>();
  /** A writer that does not know VHLO keeps its types as text, and then its ops stay VHLO too. */
  readonly isPortable: boolean;

  constructor(
    private readonly container: Container,
    private readonly speller: Speller,
  ) {
    this.isPortable = container.types.some(({ dialect, isEncoded }) => dialect === "vhlo" && isEncoded);
  }

  /** The name that the op has in text, inside an op of the name `parent`. */
  nameOf(op: StoredOp, parent: string): string {
    const vhloName = this.vhloName(op);
    return (vhloName && stablehloName(vhloName, parent)) || op.name.name;
  }

  headOf(op: StoredOp, name: string): OpHead {
    const ofName = this.known.get(op.name) ?? new Map<unknown, Map<unknown, OpHead>>();
    const ofProperties = ofName.get(op.properties) ?? new Map<unknown, OpHead>();
    let head = ofProperties.get(op.attributes);
    if (head) return head;
    head = this.spell(op, name);
    this.known.set(op.name, ofName.set(op.properties, ofProperties.set(op.attributes, head)));
    return head;
  }

  private vhloName({ name: { dialect, name } }: StoredOp): string | undefined {
    return this.isPortable && dialect === "vhlo" ? name.slice("vhlo.".length) : undefined;
  }

  private spell(op: StoredOp, name: string): OpHead {
    const { speller } = this;
    const discardable = op.attributes ? speller.entriesOf(op.attributes) : new Map<string, Entry>();
    const stored: Properties | undefined = op.properties ? this.decode(op, op.properties) : ownAmong(discardable, op);
    const vhloName = name === op.name.name ? undefined : this.vhloName(op);
    let own: NamedValues;
    if (!stored) {
      // To other ops, an attribute that is unknown is not one that is absent.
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
    const others = speller.valuesOf(discardable);
    const properties = own.size > 0 ? speller.counted(` <${speller.dictionary(own)}>`) : "";
    const attributes = others.size > 0 ? speller.counted(` ${speller.dictionary(others)}`) : "";
    return {
      properties,
      attributes,
      markedAttributes: others.has(UNDECODED)
        ? attributes
        : `${attributes ? `${attributes.slice(0, -1)}, ` : " {"}${UNDECODED}}`,
      hasUndecoded: !stored || properties.includes(UNDECODED) || attributes.includes(UNDECODED),
    };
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
