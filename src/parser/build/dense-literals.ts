import type { Attribute, ElementsAttribute } from "../../ast/attributes.ts";
import { bitWidth, elementCount, elementOf, isShaped, realPartOf, shapeOf, showType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { Span } from "../../source/span.ts";
import type { ParserFinding } from "../faults.ts";
import { readDenseItems } from "./dense-items.ts";
import { isNumeric } from "./number-literals.ts";

/** What stands between the brackets of `dense<…>`. */
export interface DenseLiteral {
  readonly text: string;
  readonly span: Span;
  /** Characters of a hex payload that were cut out while the file was read. */
  readonly removed: number;
  readonly type: Type;
}

const HEX_STRING = /^"0x([^"\\]*)"$/;

const wrongSize = (span: Span, message: string, help?: string): ParserFinding => ({
  rule: "ir/constant-size",
  span,
  message,
  ...(help && { help }),
});

function payloadFault({ span, type, removed }: DenseLiteral, digits: string, count: number): ParserFinding | undefined {
  const length = digits.length + removed;
  if (/[^0-9a-fA-F]/.test(digits) || length % 2 !== 0) {
    return { rule: "ir/literal", span, message: "a hex payload must be an even number of hex digits" };
  }
  const element = elementOf(type);
  const bytesEach = Math.ceil((bitWidth(realPartOf(element)) ?? 0) / 8) * (element.kind === "complex" ? 2 : 1);
  const bytes = length / 2;
  // MLIR packed booleans eight to a byte until version 22.
  const packed = bitWidth(element) === 1 && bytes === Math.ceil(count / 8);
  // The size of a tf32 has changed between versions.
  if (packed || element.text === "tf32" || bytes === bytesEach || bytes === bytesEach * count) return undefined;
  return wrongSize(
    span,
    `the hex payload holds ${counted(bytes, "byte")}, but ${showType(type)} needs ${counted(bytesEach * count, "byte")}`,
    "export the constant again in the new type: a payload is raw bytes, so changing its type does not convert it",
  );
}

function itemsFault({ text, span, type }: DenseLiteral): ParserFinding | undefined {
  const element = elementOf(type);
  const items = readDenseItems(text, element);
  if ("message" in items) {
    const { start, end, ...fault } = items;
    return { ...fault, span: { start: span.start + start, end: span.start + end } };
  }
  if (!items.regular) return wrongSize(span, "the rows of this constant differ in length or depth");
  const { sizes } = items;
  if (sizes.length === 0 || !isShaped(type) || String(sizes) === String(shapeOf(type))) return undefined;
  const written = sizes.length > 8 ? `rank ${sizes.length}` : `shape ${sizes.join("x")}`;
  return wrongSize(span, `the constant is written with ${written}, but its type is ${showType(type)}`);
}

/** Checks a dense constant against its type, as MLIR's parser does. */
export function denseFault(literal: DenseLiteral): ParserFinding | undefined {
  const { text, span, type } = literal;
  const count = elementCount(type);
  if (count === undefined && type.kind !== "unknown" && type.kind !== "opaque") {
    const needed = isShaped(type) ? "a static shape" : "a tensor type";
    return wrongSize(span, `a dense constant needs ${needed}, but its type is ${showType(type)}`);
  }
  if (text === "...") return undefined;
  if (text === "")
    return count ? wrongSize(span, `the constant is empty, but its type is ${showType(type)}`) : undefined;
  const digits = isNumeric(realPartOf(elementOf(type))) ? HEX_STRING.exec(text)?.[1] : undefined;
  return digits === undefined ? itemsFault(literal) : payloadFault(literal, digits, count ?? 0);
}

export function denseAttribute({ text, type, removed }: DenseLiteral): Attribute {
  const isPayload = text.startsWith('"0x') && text.indexOf('"', 1) === text.length - 1;
  const digits = removed > 0 ? undefined : text.slice(3, -1);
  const content: ElementsAttribute["content"] = isPayload
    ? { form: "hex", digits, bytes: (text.length - 4 + removed) / 2 }
    : { form: text === "..." ? "elided" : "literal", text };
  return { kind: "elements", type, content };
}
