import { UNDECODED } from "../../source/generated.ts";
import type { GeneratedText } from "../binary/generated-text.ts";
import { stringLiteral } from "../binary/literals.ts";
import { GROUP_ATTRIBUTES, LONGEST_KEPT_GROUPS } from "../mlir-text/payload.ts";
import type { Stretch } from "./cursor.ts";
import type { Entry } from "./entry.ts";
import { BUILTIN } from "./spell/builtin.ts";
import { CONSTANTS, denseElements, isDense } from "./spell/constants.ts";
import { hloSpelling } from "./spell/hlo.ts";
import { LOCATIONS } from "./spell/locations.ts";
import { printedText } from "./spell/printed.ts";
import { QUANT } from "./spell/quant.ts";
import { SDY } from "./spell/sdy.ts";

/** Gives the text of an entry, or undefined where it has a value that we do not know. */
export type Spelling = (entry: Entry, speller: Speller) => string | undefined;

/** By the name of an encoding. */
export type Spellings = Readonly<Record<string, Spelling>>;

/** VHLO has a copy of most of these, under the same names. */
const COMMON: Spellings = {
  ...BUILTIN,
  ...CONSTANTS,
  ...QUANT,
  ...Object.fromEntries(
    Object.entries(LOCATIONS).map(([kind, spell]): [string, Spelling] => [
      kind,
      (entry, speller) => `loc(${spell(entry, speller, (inner) => bareLocation(speller.of(inner)))})`,
    ]),
  ),
};

const bareLocation = (text: string): string => (text.startsWith("loc(") ? text.slice("loc(".length, -1) : "unknown");

/** The parser gives up on anything nested deeper. */
const DEEPEST = 100;
/** A longer string holds weights, and would take several times its size as text. */
const LONGEST_STRING = 1 << 25;
const IN_PROGRESS = "\0";
const BARE_NAME = /^"[A-Za-z_][\w.$]*"$/;

export const UNDECODED_ATTRIBUTE = `#${UNDECODED}`;

const undecoded = ({ sort }: Entry): string => (sort === "types" ? `!${UNDECODED}` : UNDECODED_ATTRIBUTE);

/** The attributes of an op or a dictionary: the text of each value, by the text of its name. */
export type NamedValues = Map<string, string>;

/** Makes the text of attributes and types, once for each. */
export class Speller {
  private depth = 0;
  private length = 0;

  constructor(readonly text: GeneratedText) {}

  of(entry: Entry): string {
    if (entry.spelling === IN_PROGRESS) throw entry.tables.file.damaged("an attribute or a type contains itself");
    if (entry.spelling !== undefined) return entry.spelling;
    if (this.depth === DEEPEST) return undecoded(entry);
    entry.spelling = IN_PROGRESS;
    this.depth++;
    entry.spelling = this.counted(this.spell(entry) ?? undecoded(entry));
    this.depth--;
    return entry.spelling;
  }

  /** The text of a field that is an attribute or a type. */
  field(entry: Entry, name: string): string {
    return this.of(entry.field("entry", name));
  }

  list(entries: readonly Entry[]): string {
    return this.text.list(entries.map((entry) => this.of(entry)));
  }

  /** The literal of a string of the file's table. */
  string({ tables }: Entry, { start, length }: Stretch): string | undefined {
    return length > LONGEST_STRING ? undefined : this.counted(stringLiteral(tables.file.bytes(start, length)));
  }

  /** The literal of an attribute that must be a string. */
  literal(entry: Entry): string {
    const text = this.of(entry);
    if (entry.kind === "StringAttr" && text.startsWith('"')) return text;
    throw entry.tables.file.damaged("a name is not a string");
  }

  /** A string as the name of an attribute or a symbol, which needs no quotes if it is a plain word. */
  name(entry: Entry): string {
    const literal = this.literal(entry);
    return BARE_NAME.test(literal) ? literal.slice(1, -1) : literal;
  }

  /** The text of an attribute's value. Its name decides how long a constant is still written out. */
  valueOf(name: string, value: Entry): string {
    const isGroups = GROUP_ATTRIBUTES.includes(name) && isDense(value);
    const text = isGroups && denseElements(value, this, LONGEST_KEPT_GROUPS / 2);
    return text ? this.counted(text) : this.of(value);
  }

  /** The entries of an attribute that must be a dictionary, by the text of their names. */
  entriesOf(dictionary: Entry): Map<string, Entry> {
    if (dictionary.kind !== "DictionaryAttr")
      throw dictionary.tables.file.damaged("an op's attributes are no dictionary");
    const pairs = dictionary.list("pair", "value");
    return new Map(pairs.map(([name, value]) => [this.name(name), value]));
  }

  valuesOf(entries: ReadonlyMap<string, Entry>): NamedValues {
    return new Map(Array.from(entries, ([name, value]) => [name, this.valueOf(name, value)]));
  }

  dictionary(values: NamedValues): string {
    return `{${this.text.list(Array.from(values, ([name, value]) => (value === "unit" ? name : `${name} = ${value}`)))}}`;
  }

  /** Counts a kept text toward the size limit, since a file can build up much text before any line is written. */
  counted(text: string): string {
    this.length += text.length;
    this.text.requireFit(this.length);
    return text;
  }

  private spell(entry: Entry): string | undefined {
    if (!entry.isEncoded) return printedText(entry);
    if (!entry.encoding) return undefined;
    return ((entry.dialect === "sdy" ? SDY : COMMON)[entry.kind] ?? hloSpelling)(entry, this);
  }
}
