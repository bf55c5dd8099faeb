import type { Attribute } from "../../ast/attributes.ts";
import { denseArray, integerAttribute, stringAttribute } from "../../ast/make-attribute.ts";
import { keywordType, opaqueType, unknownType } from "../../ast/make-type.ts";
import type { Type } from "../../ast/types.ts";
import type { AttributeSpelling } from "../../dialects/syntax-elements.ts";
import type { OpReader } from "../op-reader.ts";
import { CLOSERS } from "../scan/raw-text.ts";

export interface AttributeReader {
  comesNext(reader: OpReader): boolean;
  read(reader: OpReader): Attribute;
}

const ATTRIBUTE_START = /^(?:[-[{#]|(?:true|false|module|dense|dense_resource|sparse|array|affine_map|affine_set)\b)/;

/** A type that a table names: one word, or a dialect type without parameters. */
export const namedType = (name: string): Type =>
  name.startsWith("!") ? opaqueType(name.slice(1)) : (keywordType(name) ?? unknownType);

const atFullSpelling = (reader: OpReader): boolean => reader.peek().text.startsWith("#");

const atKind =
  (...kinds: string[]) =>
  (reader: OpReader): boolean =>
    kinds.includes(reader.peek().kind);

const atLiteral = atKind("integer", "float", "string", "symbol");
const atAttribute = (reader: OpReader): boolean =>
  atLiteral(reader) || ATTRIBUTE_START.test(reader.peek().text) || reader.atType();

const atCase = (cases: readonly string[]) => (reader: OpReader) => {
  const { kind, text } = reader.peek();
  return kind === "string" || (kind === "keyword" && cases.includes(text));
};

function checkCase(reader: OpReader, found: string, cases: readonly string[]): string {
  if (!cases.includes(found)) reader.reject(`${reader.opName} expects one of ${cases.join(", ")}, but found ${found}`);
  return found;
}

function readWord(reader: OpReader, cases: readonly string[]): string {
  const { kind } = reader.peek();
  if (kind === "string") return reader.string();
  return kind === "keyword"
    ? reader.keyword()
    : reader.fail(`${reader.opName} expects one of ${cases.join(", ")} here`);
}

export const readEnumCase = (reader: OpReader, cases: readonly string[]): string =>
  checkCase(reader, readWord(reader, cases), cases);

/** An integer; `true` and `false` count as 1 and 0. */
export function readIntegerOrBoolean(reader: OpReader): number {
  if (reader.accept("true")) return 1;
  return reader.accept("false") ? 0 : reader.integer();
}

function readArrayItem(reader: OpReader, element: Type): number {
  if (element.kind !== "float") return readIntegerOrBoolean(reader);
  const item = reader.peek().kind === "integer" ? undefined : reader.attribute(element);
  return item?.kind === "float" ? item.value : reader.giveUp();
}

function shortReader(spelling: AttributeSpelling): AttributeReader {
  const asInDictionary = (reader: OpReader) => reader.attribute();
  switch (spelling.as) {
    case "any":
      return { comesNext: atAttribute, read: asInDictionary };
    case "array":
      return { comesNext: (reader) => reader.at("["), read: asInDictionary };
    case "symbol":
      return { comesNext: atKind("symbol"), read: asInDictionary };
    case "type":
      return { comesNext: (reader) => reader.atType(), read: (reader) => ({ kind: "type", type: reader.type() }) };
    case "string":
      return { comesNext: atKind("string"), read: (reader) => stringAttribute(reader.string()) };
    case "symbol-name":
      return { comesNext: atKind("symbol"), read: (reader) => stringAttribute(reader.symbol()) };
    case "number": {
      const type = namedType(spelling.type);
      const atNumber = atKind("integer", "float");
      return {
        comesNext: (reader) => atNumber(reader) || reader.at("-") || reader.at("true") || reader.at("false"),
        read: (reader) => reader.attribute(type),
      };
    }
    case "dense-array": {
      const element = namedType(spelling.type);
      const items = (reader: OpReader) => reader.bracketed("[", () => readArrayItem(reader, element));
      return { comesNext: (reader) => reader.at("["), read: (reader) => denseArray(items(reader), element) };
    }
    case "integer-enum": {
      const { cases, separator } = spelling;
      const names = Object.keys(cases);
      const type = namedType(spelling.type);
      const read = (reader: OpReader) => {
        const word = readWord(reader, names);
        const flags = separator === undefined ? [word] : word.split(separator).map((flag) => flag.trim());
        const bits = flags.reduce((all, flag) => all | BigInt(cases[checkCase(reader, flag, names)] ?? 0), 0n);
        return integerAttribute(Number(bits), type);
      };
      return { comesNext: atCase(names), read };
    }
    case "enum":
      return {
        comesNext: atCase(spelling.cases),
        read: (reader) => ({ kind: "dialect", name: spelling.attribute, body: readEnumCase(reader, spelling.cases) }),
      };
    case "bracketed": {
      const { attribute: name, open } = spelling;
      const read = (reader: OpReader): Attribute => {
        if (!reader.at(open)) reader.giveUp();
        if (open === "<") return reader.shortAttribute(name);
        return { kind: "dialect", name, body: `${open}${reader.balanced().trim()}${CLOSERS[open]}` };
      };
      return { comesNext: (reader) => reader.at(open), read };
    }
  }
}

/** An alias or the full `#dialect.name<…>` may stand for any short spelling. */
export function attributeReader(spelling: AttributeSpelling): AttributeReader {
  const { comesNext, read } = shortReader(spelling);
  return {
    comesNext: (reader) => comesNext(reader) || atFullSpelling(reader),
    read: (reader) => (atFullSpelling(reader) ? reader.attribute() : read(reader)),
  };
}
