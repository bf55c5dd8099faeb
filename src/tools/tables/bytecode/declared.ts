// The encodings that upstream declares in TableGen, and the facts about attributes and ops that go with them.
import type { OdsRecord, OdsRecords } from "../../../dialects/import/records.ts";
import type { Encoding } from "../../../readers/bytecode/encodings.ts";

export const snakeCase = (name: string): string =>
  name
    .replace(/(?<=[a-z])[A-Z]/g, "_$&")
    .toLowerCase()
    .replace(/^_/, "");

/** By the call that reads a field. The first match counts. */
const FIELD_KINDS: readonly (readonly [RegExp, string])[] = [
  [/readOptionalAttribute/, "attribute?"],
  [/readOptionalVarInt/, "varint?"],
  [/readAttribute/, "attribute"],
  [/readType/, "type"],
  [/readSignedVarInt/, "signed"],
  [/readVarInt/, "varint"],
  [/readBool/, "byte"],
  [/readString/, "string"],
  [/readBlob/, "blob"],
  [/readDoubleAPFloat/, "f64"],
  [/readAPIntWithKnownWidth|readAPFloatWithKnownSemantics/, "number"],
  [/readResourceHandle/, "resource"],
  [/readFileLineColRangeLocs/, "[varint]"],
  [/readPotentiallySplatString/, "strings"],
];

function kindOf(member: OdsRecord): string {
  const item = member.record("elemT");
  if (item) return `[${kindOf(item)}]`;
  if (member.isA("CompositeBytecode")) return member.dag("members").length === 2 ? "pair" : "attribute";
  const kind = FIELD_KINDS.find(([call]) => call.test(member.text("cParser") ?? ""))?.[1];
  if (!kind) throw new Error(`no kind of field is read by ${member.text("cParser")}`);
  return kind;
}

function encodingOf(record: OdsRecord): Encoding | null {
  if (record.name === "ReservedOrDead") return null;
  // A member that prints nothing is computed from the others.
  const stored = record.dag("members").filter(({ value }) => !value.text("cParser")?.startsWith("(($_var ="));
  return {
    name: record.name.replace(/^Sdy_|(V\d)?Bc$/g, ""),
    fields: Object.fromEntries(stored.map(({ name, value }) => [snakeCase(name), kindOf(value)])),
  };
}

/** The encodings of a list such as `BuiltinDialectTypes`. The place of each is its code. */
export const declaredEncodings = (records: OdsRecords, list: string): (Encoding | null)[] =>
  (records.get(list)?.records("elems") ?? []).map(encodingOf);

/**
 * Adds how an attribute or a type is named in text, and for an enum its cases by number.
 * VHLO's lose their version, which leaves the names of what they stand for.
 */
export function withSpelling(encoding: Encoding, records: OdsRecords, dialect: string): Encoding {
  const definition = records
    .instancesOf("AttrOrTypeDef")
    .find((each) => each.text("cppClassName") === encoding.name && each.record("dialect")?.text("name") === dialect);
  const cases = definition?.record("enum")?.records("enumerants");
  return {
    ...encoding,
    name: encoding.name.replace("V1", ""),
    mnemonic: definition?.text("mnemonic")?.replace(/_v1$/, ""),
    cases: cases && Object.fromEntries(cases.map((each) => [each.number("value"), each.text("str")])),
    bracketsCase: (cases && definition?.text("assemblyFormat")?.includes("`<`")) || undefined,
  };
}

/** The attributes of each op, in the order of its properties. */
export function propertyNames(records: OdsRecords): Record<string, string[]> {
  const namesOf = (op: OdsRecord) =>
    op.dag("arguments").flatMap(({ name, value }) => (value.isA("AttrConstraint") ? name : []));
  return Object.fromEntries(records.instancesOf("Op").map((op) => [op.text("opName"), namesOf(op).sort()]));
}
