// The encodings that upstream writes in C++: an enum of codes, and for each code a function that writes its fields.
import type { Encoding } from "../../../readers/bytecode/encodings.ts";
import { snakeCase } from "./declared.ts";

const FIELD_KINDS: Readonly<Record<string, string>> = {
  APFloatWithKnownSemantics: "f64",
  Attribute: "attribute",
  Attributes: "[attribute]",
  OptionalAttribute: "attribute?",
  OwnedBool: "byte",
  OwnedString: "string",
  SignedVarInt: "signed",
  SignedVarInts: "[signed]",
  Type: "type",
  Types: "[type]",
  VarInt: "varint",
};

const WRITER = /^void \w+Interface::write\(\s*(\w+) (?:attr|type),[^{]*\{\n([\s\S]*?)^\}/gm;
const FIELD = /^writer\.write(\w+)\((?:APFloat\()?(?:attr|type)\.get(\w+)\(\)+$/;

/** Undefined for a function that does more than write its fields one after another. */
function fieldsWrittenBy(body: string): Encoding["fields"] | undefined {
  const [, ...statements] = body
    .replace(/\/\/.*|\s/g, "")
    .split(";")
    .slice(0, -1);
  const fields: Record<string, string> = {};
  for (const statement of statements) {
    const [, call = "", getter = ""] = FIELD.exec(statement) ?? [];
    const kind = FIELD_KINDS[call];
    if (statement.includes("writeEnumAttribute")) fields.value = "varint";
    else if (kind) fields[snakeCase(getter)] = kind;
    else return undefined;
  }
  return fields;
}

/** `irregular` gives the fields of the encodings whose functions have loops, conditions or helpers. */
export function writtenEncodings(
  source: string,
  sort: "Attribute" | "Type",
  irregular: Readonly<Record<string, Encoding["fields"]>>,
): (Encoding | null)[] {
  const bodies = new Map(Array.from(source.matchAll(WRITER), ([, name, body]) => [name, body]));
  const codes = new RegExp(`^enum ${sort}Code \\{[\\s\\S]*?^\\};`, "m").exec(source)?.[0] ?? "";
  const encodings: (Encoding | null)[] = [];
  for (const [, constant = "", code] of codes.matchAll(/^ *k(\w+) = (\d+)/gm)) {
    const name = sort === "Attribute" ? constant.replace(/(Attr)?$/, "Attr") : constant;
    const body = bodies.get(name);
    const fields = irregular[name] ?? (body === undefined ? {} : fieldsWrittenBy(body));
    if (!fields) throw new Error(`the fields of ${name} are not plain; give them in corrections/bytecode.json`);
    encodings[Number(code)] = { name, fields };
  }
  return Array.from(encodings, (each) => each ?? null);
}
