import type { AttributeSpelling } from "../syntax-elements.ts";
import { literalText, Untranslatable } from "./format-tokens.ts";
import type { OdsRecord } from "./records.ts";

const BY_STORAGE: Readonly<Record<string, AttributeSpelling>> = {
  ArrayAttr: { as: "array" },
  BoolAttr: { as: "number", type: "i1" },
  FlatSymbolRefAttr: { as: "symbol" },
  StringAttr: { as: "string" },
  SymbolRefAttr: { as: "symbol" },
  TypeAttr: { as: "type" },
};

const BRACKETS = [
  ["<", ">"],
  ["[", "]"],
  ["{", "}"],
  ["(", ")"],
] as const;

/** The attribute under any optional, default-valued or confined wrappers. */
function unwrapped(attribute: OdsRecord): OdsRecord[] {
  const base = attribute.record("baseAttr");
  return base ? [attribute, ...unwrapped(base)] : [attribute];
}

const storageOf = (attribute: OdsRecord): string => attribute.text("storageType")?.trim().split("::").at(-1) ?? "";

export const isUnitAttribute = (attribute: OdsRecord): boolean =>
  storageOf(attribute) === "UnitAttr" || attribute.name === "UnitProp";

/** The name of the type that a number has when none is written. */
function numberType(attribute: OdsRecord): string | undefined {
  const call = attribute.record("valueType")?.text("builderCall") ?? "";
  const [, width, signed] = /getIntegerType\((\d+)(?:,.*(true|false))?\)/.exec(call) ?? [];
  if (width) return `${{ true: "si", false: "ui" }[signed ?? ""] ?? "i"}${width}`;
  return /get(Index|B?F\d+)Type\(\)/.exec(call)?.[1]?.toLowerCase();
}

function enumCases(info: OdsRecord | undefined): [string, number][] {
  return (info?.records("enumerants") ?? []).map((each) => [each.text("str") ?? "", each.number("value") ?? 0]);
}

function dialectSpelling(definition: OdsRecord): AttributeSpelling {
  const attribute = `${definition.record("dialect")?.text("name")}.${definition.text("mnemonic")}`;
  const format = definition.text("assemblyFormat")?.trim();
  const info = definition.record("enum");
  if (format === "$value" && info && !info.isA("BitEnumBase")) {
    return { as: "enum", attribute, cases: enumCases(info).map(([name]) => name) };
  }
  // An attribute with a C++ parser is nearly always written in angle brackets. If it is not, the op is skipped.
  if (format === undefined) return { as: "bracketed", attribute, open: "<" };
  const literals = (format.match(/`[^`]*`/g) ?? []).map(literalText).filter((text) => text !== "");
  const pair = BRACKETS.find(([open, close]) => literals[0] === open && literals.at(-1) === close);
  // Anything before or after the brackets would be missed.
  if (pair && /^`.*`[\s)?]*$/s.test(format)) return { as: "bracketed", attribute, open: pair[0] };
  throw new Untranslatable(`the short form of #${attribute}`);
}

export function spellingOf(declared: OdsRecord): AttributeSpelling {
  const layers = unwrapped(declared);
  const attribute = layers.at(-1) ?? declared;
  if (layers.some(({ name }) => name === "SymbolNameAttr")) return { as: "symbol-name" };
  if (attribute.isA("AttrDef") && attribute.text("mnemonic")) return dialectSpelling(attribute);

  const type = numberType(attribute);
  if (attribute.isA("EnumAttrInfo") && type) {
    const separator = attribute.text("separator")?.trim();
    return {
      as: "integer-enum",
      type,
      cases: Object.fromEntries(enumCases(attribute)),
      ...(separator && { separator }),
    };
  }
  const storage = storageOf(attribute);
  const element = /^Dense(Bool|[IF]\d+)ArrayAttr$/.exec(storage)?.[1];
  if (element) return { as: "dense-array", type: element === "Bool" ? "i1" : element.toLowerCase() };
  return BY_STORAGE[storage] ?? (type ? { as: "number", type } : { as: "any" });
}

/** The name of a slot's dialect type, where a format lets that type be written without it. */
export function strippedTypeName(constraint: OdsRecord): string | undefined {
  const definition =
    constraint.isA("Variadic") || constraint.isA("Optional") ? constraint.record("baseType") : constraint;
  const mnemonic = definition?.isA("TypeDef") ? definition.text("mnemonic") : undefined;
  const dialect = definition?.record("dialect")?.text("name");
  return mnemonic && dialect !== "builtin" ? `${dialect}.${mnemonic}` : undefined;
}
