// Puts constraints into words, for messages and for `mlir-lint op`.
import { keywordType } from "../ast/make-type.ts";
import { counted, orList } from "../diagnostics/wording.ts";
import type { AttributeClass, AttributeConstraint, Bounds, TypeClass, TypeConstraint } from "./constraints.ts";
import { alternatives, conjuncts, fieldIn } from "./logic.ts";

function describeBounds({ min, max }: Bounds): string {
  if (min === undefined) return `at most ${max}`;
  if (max === undefined) return `at least ${min}`;
  return min === max ? `${min}` : `${min} to ${max}`;
}

const ELEMENT_WORDS: Partial<Record<TypeClass, string>> = {
  float: "a float",
  integer: "an integer",
  signless: "a signless integer",
  signed: "a signed integer",
  unsigned: "an unsigned integer",
  complex: "a complex number",
  quantized: "a quantized type",
  "per-tensor": "a per-tensor quantized type",
  "per-axis": "a per-axis quantized type",
  tf: "any !tf_type",
};

const CONTAINERS = ["tensor", "vector", "memref", "tuple", "function", "shaped"] as const;
const SMALL_FLOAT = /^f[468]E/;
const SMALL_FLOAT_COUNT = 11;
const KIND_ORDER = ["float", "integer"];

/**
 * Sorts floats before integers, each from the narrowest. Ref types are left out, and all the small floats become one
 * entry.
 */
function tidy(names: readonly string[]): string[] {
  const all = [...new Set(names)];
  const plain = all.filter((name) => !/^!tf_type\.\w+ref$/.test(name));
  const grouped = plain.filter((name) => SMALL_FLOAT.test(name)).length === SMALL_FLOAT_COUNT;
  const place = (name: string): number => {
    const type = keywordType(name);
    if (type?.kind !== "float" && type?.kind !== "integer") return Number.MAX_SAFE_INTEGER;
    return (
      KIND_ORDER.indexOf(type.kind) * 1e6 + (name.startsWith("u") ? 1e5 : 0) + type.width + (name === "bf16" ? 0.5 : 0)
    );
  };
  const listed = (plain.length > 0 ? plain : all).filter((name) => !grouped || !SMALL_FLOAT.test(name));
  return [...(grouped ? ["any f4/f6/f8"] : []), ...listed.sort((a, b) => place(a) - place(b))];
}

function quantizedWords(parts: readonly TypeConstraint[], storage: readonly string[]): string {
  const scheme = parts.find((part) => part === "per-tensor" || part === "per-axis");
  const widths = [...new Set(storage.map((name) => name.slice(1)))];
  const stored = storage.length === 2 * widths.length ? `${widths.join("/")}-bit` : storage.join("/");
  return `${scheme ? `${scheme} ` : ""}quantized ${stored}`;
}

/** The entries for one alternative. Undefined where it allows any element. */
function elementsOfAlternative(parts: readonly TypeConstraint[]): string[] | undefined {
  const nested = parts.find((part) => alternatives(part).length > 1);
  const inner = fieldIn(parts, "element") ?? fieldIn(parts, "leaves") ?? (fieldIn(parts, "oneOf") ? undefined : nested);
  const innerElements = inner && allowedElements(inner);
  if (innerElements) return innerElements;
  const named = fieldIn(parts, "oneOf");
  if (named) return [...named];
  const part = fieldIn(parts, "part");
  if (part) return allowedElements(part)?.map((name) => `complex<${name}>`) ?? ["a complex number"];
  const storage = fieldIn(parts, "storage");
  if (storage) return [quantizedWords(parts, storage)];
  const words = parts.flatMap((each) => (typeof each === "string" && ELEMENT_WORDS[each as TypeClass]) || []);
  return words.length > 0 ? words.slice(-1) : undefined;
}

/** The element types that a constraint allows, such as `f32` or `quantized 8-bit`. Undefined where it allows any. */
export function allowedElements(constraint: TypeConstraint): string[] | undefined {
  const lists = alternatives(constraint).map((each) => elementsOfAlternative(conjuncts(each)));
  return lists.every((list) => list !== undefined) ? tidy(lists.flat()) : undefined;
}

const isUnranked = (parts: readonly TypeConstraint[]): boolean => fieldIn(parts, "not") === "ranked";

function shapeWords(parts: readonly TypeConstraint[]): string {
  const rank = fieldIn(parts, "rank");
  const sizes = fieldIn(parts, "sizes");
  const choices = parts.filter((part) => alternatives(part).length > 1).map(alternatives);
  const listed = choices.map((list) => list.map((each) => shapeWords(conjuncts(each))));
  return [
    rank && ` of rank ${describeBounds(rank)}`,
    parts.includes("static") && " with a static shape",
    parts.includes("bounded") && " with one bounded dimension",
    parts.includes("nonempty") && " with no dimension of size 0",
    sizes && ` with dimensions of size ${describeBounds(sizes)}`,
    ...listed.map((words) => words.filter(Boolean).join(" or")),
  ]
    .filter(Boolean)
    .join("");
}

function describeAlternative(parts: readonly TypeConstraint[], withElements: boolean): string[] {
  const container = CONTAINERS.find((name) => parts.includes(name));
  const shape = shapeWords(parts);
  const elements = elementsOfAlternative(parts);
  if (!container && !shape && !parts.includes("ranked") && !fieldIn(parts, "element")) return elements ?? ["any type"];
  const noun = container === "shaped" ? "shaped type" : (container ?? "tensor");
  const article = isUnranked(parts) ? "an unranked" : parts.includes("ranked") && !shape ? "a ranked" : "a";
  return [`${article} ${noun}${shape}${withElements && elements ? ` of ${orList(elements)}` : ""}`];
}

/** Such as "a ranked tensor of f16 or f32". */
export function describeConstraint(constraint: TypeConstraint, withElements = true): string {
  const all = alternatives(constraint).map(conjuncts);
  // A constraint allows unranked tensors only to skip its shape test, so the message does not suggest them.
  const ranked = all.filter((parts) => !isUnranked(parts));
  const shown = ranked.length > 0 ? ranked : all;
  return orList([...new Set(shown.flatMap((parts) => describeAlternative(parts, withElements)))]);
}

const ATTRIBUTE_WORDS: Record<AttributeClass, string> = {
  bool: "true or false",
  integer: "an integer",
  float: "a float",
  string: "a string",
  unit: "a bare name, with no value",
  type: "a type",
  array: "an array",
  "dense-array": "a dense array",
  dictionary: "a dictionary",
  symbol: "a symbol",
  "flat-symbol": "a symbol with no `::`",
  elements: "a constant tensor",
  "dense-elements": "a dense tensor",
  dialect: "a dialect's attribute",
};

function describeAttributeAlternative(parts: readonly AttributeConstraint[]): string[] {
  const strings = fieldIn(parts, "strings");
  if (strings) return strings.map((text) => `"${text}"`);
  const [dialect, cases] = [fieldIn(parts, "dialect"), fieldIn(parts, "cases")];
  if (dialect) return [cases ? `a #${dialect} of ${orList(cases)}` : `a #${dialect}`];
  const [type, value, length, items] = [
    fieldIn(parts, "type"),
    fieldIn(parts, "value"),
    fieldIn(parts, "length"),
    fieldIn(parts, "items"),
  ];
  if (parts.includes("bool") && value) return [value.max === 0 ? "false" : "true"];
  const kind = parts.find((part): part is AttributeClass => typeof part === "string" && part in ATTRIBUTE_WORDS);
  const noun = items ? "an array" : kind ? ATTRIBUTE_WORDS[kind] : "an attribute";
  const typeWords = type && describeConstraint(type).replace(/^a tensor /, "");
  return [
    [
      kind === "type" && typeWords ? `${noun} that is ${describeConstraint(type)}` : noun,
      kind !== "type" && typeWords && ` ${typeWords.startsWith("of ") ? "" : "of type "}${typeWords}`,
      value && `, ${describeBounds(value)}`,
      length && ` of ${describeBounds(length)} ${counted(length.max ?? length.min ?? 0, "item").replace(/^\S+ /, "")}`,
      items && `, each ${describeAttributeConstraint(items)}`,
    ]
      .filter(Boolean)
      .join(""),
  ];
}

/** Such as "an integer of type i64, at least 1". */
export function describeAttributeConstraint(constraint: AttributeConstraint): string {
  return orList(alternatives(constraint).flatMap((each) => describeAttributeAlternative(conjuncts(each))));
}
