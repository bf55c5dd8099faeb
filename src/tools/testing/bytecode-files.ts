// Bytecode for tests: files that upstream's tools wrote, and small ones that no tool would write.
import { readdirSync, readFileSync } from "node:fs";
import { MAGIC } from "../../readers/bytecode/container.ts";

const FOLDER = new URL("../../../fixtures/bytecode/", import.meta.url);

/** `src/tools/fixtures/make_bytecode.py` writes each `NAME.WRITER.mlirbc` from `NAME.mlir`. */
export const BYTECODE_FIXTURES = readdirSync(FOLDER).filter((name) => name.endsWith(".mlirbc"));

export const bytecodeFixture = (name: string): Buffer => readFileSync(new URL(name, FOLDER));

/** A number is a varint, a string is its bytes and a null, and a list is its items one after another. */
export type Stored = number | string | Buffer | readonly Stored[];

function bytesOf(stored: Stored): Buffer {
  if (Buffer.isBuffer(stored)) return stored;
  if (typeof stored === "string") return Buffer.from(`${stored}\0`);
  if (typeof stored !== "number") return Buffer.concat(stored.map(bytesOf));
  if (stored < 128) return Buffer.from([2 * stored + 1]);
  const long = Buffer.alloc(9);
  long.writeBigUInt64LE(BigInt(stored), 1);
  return long;
}

export const sized = (stored: Stored): Stored => [bytesOf(stored).length, stored];

/** The attributes and types are by dialect; one that is a string is stored as text. */
export interface BytecodeSpec {
  readonly strings: readonly string[];
  /** Each is the number of a string. */
  readonly dialects: readonly number[];
  readonly opNames: readonly (readonly [dialect: number, name: number])[];
  readonly attributes: readonly (readonly [dialect: number, stored: Stored])[];
  readonly types: readonly (readonly [dialect: number, stored: Stored])[];
  readonly properties: readonly Stored[];
  readonly ir: Stored;
}

/** A file of version 6, whose writer knew every op. */
export function bytecodeFile({ strings, dialects, opNames, attributes, types, properties, ir }: BytecodeSpec): Buffer {
  const section = (id: number, content: Stored): Stored => [Buffer.from([id]), sized(content)];
  const entries = [...attributes, ...types];
  const offsets = entries.map(([dialect, each]) => [
    dialect,
    1,
    2 * bytesOf(each).length + Number(typeof each !== "string"),
  ]);
  const names = opNames.map(([dialect, name]) => [dialect, 1, 2 * name + 1]);
  return bytesOf([
    [MAGIC, 6, "test"],
    section(1, [dialects.length, dialects.map((name) => 2 * name), opNames.length, names]),
    section(3, [attributes.length, types.length, offsets]),
    section(
      2,
      entries.map(([, each]) => each),
    ),
    section(4, ir),
    section(0, [strings.length, strings.map((each) => bytesOf(each).length).reverse(), strings]),
    section(8, [properties.length, properties.map(sized)]),
  ]);
}
