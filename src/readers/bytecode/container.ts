// The sections of a bytecode file, and the tables in them. The layout is in MLIR's docs/BytecodeFormat.md.
import { UserError } from "../../diagnostics/user-error.ts";
import type { RandomAccess } from "../../source/generated.ts";
import type { BoundedBytes } from "../binary/bounded-bytes.ts";
import { stringLiteral } from "../binary/literals.ts";
import { Cursor, type Stretch, withFlag } from "./cursor.ts";
import { Entry, type Resource, type Tables } from "./entry.ts";

export const MAGIC = Buffer.from("ML\xEFR", "latin1");

/** The version of the format that brought each feature. */
export const SINCE = {
  dialectVersions: 1,
  regionSections: 2,
  useListOrders: 3,
  optionalArgumentLocations: 4,
  properties: 5,
  nativeSegmentSizes: 6,
} as const;

const NEWEST_VERSION = 6;
/** A higher number is taken for damage, and not for a future version. */
const HIGHEST_PLAUSIBLE_VERSION = 99;
const LONGEST_PRODUCER = 1024;
const LONGEST_NAME = 4096;
const IS_ALIGNED = 0x80;
const BLOB = 0;

/** By id. */
const SECTIONS = [
  "string",
  "dialect",
  "attribute",
  "attribute offset",
  "IR",
  "resource",
  "resource offset",
  "dialect version",
  "properties",
] as const;

type SectionName = (typeof SECTIONS)[number];

export interface OpName {
  readonly dialect: string;
  /** With its dialect. */
  readonly name: string;
  /** Whether the writer knew the op. If not, it stored the op's properties as one dictionary. */
  readonly wasRegistered: boolean;
}

export interface Container extends Tables {
  readonly version: number;
  readonly opNames: readonly OpName[];
  /** Where each list of properties is. */
  readonly properties: readonly Stretch[];
  readonly ir: Cursor;
}

export function readSection(from: Cursor): [SectionName, Cursor] {
  const first = from.byte();
  const name = from.item(SECTIONS, "the kind of section", first & ~IS_ALIGNED);
  const length = from.varint();
  if (first & IS_ALIGNED) from.align(from.varint());
  return [name, from.part(length, `its ${name} section`)];
}

function readVersion(whole: Cursor): number {
  whole.skip(MAGIC.length, "its header");
  const version = whole.varint();
  if (version > HIGHEST_PLAUSIBLE_VERSION) throw whole.file.damaged("no version follows its first four bytes");
  const producer: number[] = [];
  for (let byte = whole.byte(); byte !== 0; byte = whole.byte()) {
    if (producer.push(byte) > LONGEST_PRODUCER) throw whole.file.damaged("the name of its producer has no end");
  }
  if (version <= NEWEST_VERSION) return version;
  throw new UserError(
    `it is MLIR bytecode of version ${version}, from ${stringLiteral(Buffer.from(producer))}, and mlir-lint reads ` +
      `versions 0 to ${NEWEST_VERSION}; write it as text, or with --emit-bytecode-version=${NEWEST_VERSION}`,
  );
}

/** The lengths come first, from the last string to the first. Each counts a closing null byte. */
function readStrings(section: Cursor): Stretch[] {
  const lengths = section.list(() => section.varint()).reverse();
  const strings = lengths.map((length) => ({
    start: section.skip(length, "a string"),
    length: Math.max(length - 1, 0),
  }));
  section.requireEnd();
  return strings;
}

function nameAt(from: Cursor, strings: readonly Stretch[], index?: number): string {
  const { start, length } = from.item(strings, "string", index);
  if (length > LONGEST_NAME) throw from.file.damaged(`it has a name of ${length} bytes`);
  from.file.spend(length >> 4);
  return from.file.bytes(start, length).toString();
}

function readDialects(section: Cursor, strings: readonly Stretch[], version: number) {
  const flagged = (since: number) =>
    version >= since ? withFlag(section.varint()) : ([section.varint(), false] as const);
  const dialects = section.list(() => {
    const [index, hasVersion] = flagged(SINCE.dialectVersions);
    if (hasVersion) readSection(section);
    return nameAt(section, strings, index);
  });
  // The same version added the total number of op names, which is not needed.
  if (version >= SINCE.optionalArgumentLocations) section.varint();
  const opNames: OpName[] = [];
  while (section.remaining > 0) {
    const dialect = section.item(dialects, "dialect");
    section.list(() => {
      const [index, wasRegistered] = flagged(SINCE.properties);
      const own = nameAt(section, strings, index);
      opNames.push({ dialect, name: own ? `${dialect}.${own}` : dialect, wasRegistered });
    });
  }
  return { dialects, opNames };
}

/** Only the resources of dialects can be referred to. Those of tools come first, and are stepped over. */
function readResources(offsets: Cursor, values: Cursor, strings: readonly Stretch[]): Resource[] {
  const blobIn = (value: Cursor): RandomAccess => {
    const [alignment, length] = [value.varint(), value.varint()];
    value.align(alignment);
    return value.data(length, "the data of a resource");
  };
  const group = () => {
    offsets.varint();
    return offsets.list(() => {
      const name = nameAt(offsets, strings);
      const value = values.part(offsets.varint(), "a resource");
      return { name, data: offsets.byte() === BLOB && value.remaining > 0 ? blobIn(value) : undefined };
    });
  };
  offsets.list(group);
  const groups: Resource[][] = [];
  while (offsets.remaining > 0) groups.push(group());
  return groups.flat();
}

function readEntries(offsets: Cursor, values: Cursor, dialects: readonly string[], tables: Tables): void {
  const counts = { attributes: offsets.counted(), types: offsets.counted() };
  for (const sort of ["attributes", "types"] as const) {
    const entries = tables[sort];
    while (entries.length < counts[sort]) {
      const dialect = offsets.item(dialects, "dialect");
      for (let left = offsets.counted(); left > 0; left--) {
        const [length, isEncoded] = withFlag(offsets.varint());
        const start = values.skip(length, "an attribute or a type");
        entries.push(new Entry(tables, sort, dialect, isEncoded, start, length));
      }
    }
  }
  offsets.requireEnd();
}

/** Finds everything that ops refer to. No attribute or type is decoded yet. */
export function readContainer(file: BoundedBytes): Container {
  const whole = new Cursor(file, 0, file.length, "the file");
  const version = readVersion(whole);
  const sections = new Map<SectionName, Cursor>();
  while (whole.remaining > 0) {
    const [name, content] = readSection(whole);
    if (sections.has(name)) throw file.damaged(`it has two ${name} sections`);
    sections.set(name, content);
  }
  const section = (name: SectionName): Cursor => {
    const found = sections.get(name);
    if (!found) throw file.damaged(`it has no ${name} section`);
    return found;
  };
  const stretches = (from: Cursor) =>
    from.list(() => {
      const length = from.varint();
      return { start: from.skip(length, "a list of properties"), length };
    });

  const strings = readStrings(section("string"));
  const { dialects, opNames } = readDialects(section("dialect"), strings, version);
  const hasResources = sections.has("resource offset");
  const resources = hasResources ? readResources(section("resource offset"), section("resource"), strings) : [];
  const tables: Tables = { file, strings, resources, attributes: [], types: [] };
  readEntries(section("attribute offset"), section("attribute"), dialects, tables);
  const properties = version >= SINCE.properties ? stretches(section("properties")) : [];
  return { ...tables, version, opNames, properties, ir: section("IR") };
}
