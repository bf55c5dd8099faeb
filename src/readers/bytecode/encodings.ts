import { builtinTable } from "../../tables/read-table.ts";

/** How a dialect stores one kind of attribute or type, after the code that names the kind. */
export interface Encoding {
  /** Upstream's name, such as `RankedTensorType`. */
  readonly name: string;
  /** The kind of each field, in the order stored. `entry.ts` reads them. Brackets make a list. */
  readonly fields: Readonly<Record<string, string>>;
  /** Its name in text. */
  readonly mnemonic?: string;
  /** The cases of an enum, by number. */
  readonly cases?: Readonly<Record<number, string>>;
  /** Set for an enum that is written `#dialect.name<CASE>`, and not `#dialect<name CASE>`. */
  readonly bracketsCase?: true;
}

/** By code. A code that was given up has null. */
export interface DialectEncodings {
  readonly attributes: readonly (Encoding | null)[];
  readonly types: readonly (Encoding | null)[];
}

export type Sort = keyof DialectEncodings;

interface BytecodeTable {
  readonly dialects: Readonly<Record<string, DialectEncodings>>;
  /** The attributes of each VHLO op, in the order of its properties. */
  readonly vhloOps: Readonly<Record<string, readonly string[]>>;
}

const table = () => builtinTable<BytecodeTable>("generated/bytecode");

const own = <Value>(record: Readonly<Record<string, Value>>, key: string): Value | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

export const encodingsOf = (dialect: string): DialectEncodings | undefined => own(table().dialects, dialect);

/** `name` is without its dialect, such as `add_v1`. Undefined for an op that is newer than the table. */
export const vhloAttributeNames = (name: string): readonly string[] | undefined => own(table().vhloOps, name);
