import { UserError } from "../../diagnostics/user-error.ts";
import type { RandomAccess } from "../../source/generated.ts";
import type { BoundedBytes } from "../binary/bounded-bytes.ts";
import { Cursor, type Stretch, withFlag } from "./cursor.ts";
import { type Encoding, encodingsOf, type Sort } from "./encodings.ts";

export interface Resource {
  readonly name: string;
  /** Absent where it was left out when the file was written. */
  readonly data: RandomAccess | undefined;
}

/** What the fields of an entry refer to by number. */
export interface Tables {
  readonly file: BoundedBytes;
  readonly strings: readonly Stretch[];
  readonly resources: readonly Resource[];
  readonly attributes: Entry[];
  readonly types: Entry[];
}

/** What a field holds, by the kind that its encoding gives it. */
interface FieldValues {
  varint: number;
  byte: number;
  signed: bigint;
  f64: number;
  string: Stretch;
  blob: RandomAccess;
  resource: Resource;
  /** An attribute or a type. */
  entry: Entry;
  pair: readonly [name: Entry, value: Entry];
  /** The bytes of a last field whose layout depends on the other fields, as with the kinds `number` and `strings`. */
  rest: Cursor;
}

const BITS = new DataView(new ArrayBuffer(8));

function readField(kind: string, from: Cursor, tables: Tables): unknown {
  const attribute = (index?: number) => from.item(tables.attributes, "attribute", index);
  switch (kind) {
    case "attribute":
      return attribute();
    case "type":
      return from.item(tables.types, "type");
    case "varint":
      return from.varint();
    case "byte":
      return from.byte();
    case "signed":
      return from.signed();
    case "string":
      return from.item(tables.strings, "string");
    case "resource":
      return from.item(tables.resources, "resource");
    case "blob":
      return from.data(from.varint(), "the data of a constant");
    case "pair":
      return [attribute(), attribute()];
    case "f64":
      BITS.setBigInt64(0, from.signed());
      return BITS.getFloat64(0);
    case "number":
    case "strings":
      return from.part(from.remaining, "the value of an attribute");
    case "attribute if byte":
      return from.byte() ? attribute() : undefined;
    case "attribute if varint":
      return from.varint() ? attribute() : undefined;
    case "attribute?":
    case "varint?": {
      const [value, isPresent] = withFlag(from.varint());
      if (!isPresent) return undefined;
      return kind === "varint?" ? value : attribute(value);
    }
    default: {
      const item = kind.slice(1, -1);
      return from.list(() => readField(item, from, tables));
    }
  }
}

/** One attribute or type of a file. Its fields are decoded when they are first asked for. */
export class Entry {
  /** Its text, once a `Speller` has made it; for a location that an op has, its alias too. */
  spelling: string | undefined;
  alias: string | undefined;
  private decoded: Encoding | null | undefined;
  private fields: Record<string, unknown> | undefined;

  /** An entry that is not encoded holds its text, as its writer printed it. */
  constructor(
    readonly tables: Tables,
    readonly sort: Sort,
    readonly dialect: string,
    readonly isEncoded: boolean,
    readonly start: number,
    readonly length: number,
  ) {}

  /** Undefined for text, for an encoding that we lack, and for one whose layout the bytes do not fit. */
  get encoding(): Encoding | undefined {
    if (this.decoded === undefined) this.decoded = (this.isEncoded && this.decode()) || null;
    return this.decoded ?? undefined;
  }

  /** Upstream's name for its encoding, such as `IntegerAttr`. Empty where it has none. */
  get kind(): string {
    return this.encoding?.name ?? "";
  }

  /** Undefined for an optional field that is absent, and for a field that only other encodings have. */
  optional<Kind extends keyof FieldValues>(_kind: Kind, name: string): FieldValues[Kind] | undefined {
    return this.encoding && (this.fields?.[name] as FieldValues[Kind] | undefined);
  }

  /** Only a damaged file puts an entry where one with other fields is needed. */
  field<Kind extends keyof FieldValues>(kind: Kind, name: string): FieldValues[Kind] {
    const value = this.optional(kind, name);
    if (value === undefined)
      throw this.tables.file.damaged("an attribute or a type is of the wrong kind for its place");
    return value;
  }

  list<Kind extends keyof FieldValues>(kind: Kind, name: string): readonly FieldValues[Kind][] {
    return (this.optional(kind, name) ?? []) as unknown as FieldValues[Kind][];
  }

  private decode(): Encoding | undefined {
    const { tables, start, length } = this;
    const encodings = encodingsOf(this.dialect)?.[this.sort];
    const from = new Cursor(tables.file, start, start + length, this.sort === "types" ? "a type" : "an attribute");
    try {
      const encoding = encodings?.[from.varint()];
      if (!encoding) return undefined;
      this.fields = {};
      for (const name in encoding.fields) this.fields[name] = readField(encoding.fields[name] as string, from, tables);
      from.requireEnd();
      return encoding;
    } catch (error) {
      // Only the builtin layouts never change. Another dialect's may be that of another version.
      if (error instanceof UserError && this.dialect !== "builtin") return undefined;
      throw error;
    }
  }
}
