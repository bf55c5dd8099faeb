import { builtinTable } from "../../tables/read-table.ts";

export interface Field {
  /** Its place in the table. Deprecated fields keep theirs. */
  readonly slot: number;
  /** As the schema spells it: a scalar, `string`, the name of an enum, union or table, or `[T]` for a vector. */
  readonly type: string;
  /** The value of an absent field, where that is not 0. */
  readonly default?: number;
}

/** LiteRT's `schema.fbs`, as `npm run tables:tflite-schema` writes it. */
export interface Schema {
  readonly upstream: string;
  /** The names of an enum are at the index of their value. */
  readonly enums: Readonly<Record<string, { readonly storage: string; readonly names: readonly string[] }>>;
  /** The tables that a union can hold. The file counts them from 1. */
  readonly unions: Readonly<Record<string, readonly string[]>>;
  readonly tables: Readonly<Record<string, Readonly<Record<string, Field>>>>;
  /** The table of options of each builtin that has any. */
  readonly options: Readonly<Record<string, string>>;
}

export const schema = (): Schema => builtinTable("generated/tflite-schema");

/** Undefined for a value that is newer than the schema. */
export const enumName = (type: string, value: number): string | undefined => schema().enums[type]?.names[value];
