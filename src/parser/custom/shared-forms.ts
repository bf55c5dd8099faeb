import type { Attribute, Attributes } from "../../ast/attributes.ts";
import { denseArray } from "../../ast/make-attribute.ts";
import { i32, unknownType } from "../../ast/make-type.ts";
import type { Region } from "../../ast/operation.ts";
import type { Type } from "../../ast/types.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { Wrapper } from "../build/wrapper-ops.ts";
import { LIMITS } from "../limits.ts";
import type { Argument, CustomSyntax, OpParts, OpReader } from "../op-reader.ts";
import type { ValueName } from "../scan/value-name.ts";

export const repeated = (type: Type, count: number): Type[] => new Array<Type>(Math.max(0, count)).fill(type);

/** The number of results that the text names, for an op that has nothing else to tell it. */
export const namedResults = (reader: OpReader): number =>
  reader.resultCount > LIMITS.unconfirmedResults ? reader.giveUp() : reader.resultCount;

export const segmentSizes = (sizes: readonly number[]): Attribute => denseArray(sizes, i32);

export const readIntegers = (reader: OpReader): number[] => reader.bracketed("[", () => reader.integer());

export const readOperandsInParentheses = (reader: OpReader): ValueName[] =>
  reader.bracketed("(", () => (reader.peek().kind === "operand" ? reader.operands() : [reader.operand()])).flat();

/** What stands in a list of numbers where an operand gives the number. */
export const DYNAMIC_INDEX = -(2 ** 63);

/** `[%i, 4]` */
export function readMixedIndices(reader: OpReader, open: "(" | "["): { uses: ValueName[]; numbers: number[] } {
  const uses: ValueName[] = [];
  const numbers = reader.bracketed(open, () => {
    if (reader.peek().kind !== "operand") return reader.integer();
    uses.push(reader.operand());
    return DYNAMIC_INDEX;
  });
  return { uses, numbers };
}

/** `key =` */
export function expectKey(reader: OpReader, key: string): void {
  reader.expect(key);
  reader.expect("=");
}

function addAll(parts: OpParts, attributes: Attributes): void {
  for (const [name, value] of attributes) parts.attributes.set(name, value);
}

export function readDictionary(reader: OpReader, parts: OpParts): void {
  if (reader.at("{")) addAll(parts, reader.optionalDictionary());
}

export function readKeywordDictionary(reader: OpReader, parts: OpParts): void {
  if (!reader.accept("attributes")) return;
  if (!reader.at("{")) reader.expect("{");
  readDictionary(reader, parts);
}

export function readProperties(reader: OpReader, parts: OpParts): void {
  if (!reader.accept("<")) return;
  readDictionary(reader, parts);
  reader.expect(">");
}

/** `%name: type`, with any attributes and location passed over. */
export function readArgument(reader: OpReader): Argument {
  const use = reader.operand();
  reader.expect(":");
  const type = reader.type();
  reader.optionalDictionary();
  reader.optionalLocation();
  return { use, type };
}

export function checkTypeCount(reader: OpReader, operands: number, types: number): void {
  if (operands === types) return;
  reader.reject(`${reader.opName} has ${counted(operands, "operand")} but ${counted(types, "operand type")}`);
}

export function setOperandTypes(reader: OpReader, parts: OpParts, types: readonly Type[]): void {
  checkTypeCount(reader, parts.operands.length, types.length);
  parts.operandTypes = [...types];
}

/** `: (operand types) -> result types`, once the operands are read. */
export function readSignature(reader: OpReader, parts: OpParts): void {
  reader.expect(":");
  const { inputs, results } = reader.functionType();
  setOperandTypes(reader, parts, inputs);
  parts.resultTypes = [...results];
}

/** The generic form after an unquoted op name. Printers use it for an op that the short form cannot express. */
export const unquotedGenericForm: CustomSyntax = (reader, parts) => {
  parts.operands = readOperandsInParentheses(reader);
  readProperties(reader, parts);
  readDictionary(reader, parts);
  readSignature(reader, parts);
};

/** The types that a region of one block hands to its terminator. Undefined where that op could not be read. */
export function yieldedTypes(reader: OpReader, region: Region, terminator: string): Type[] | undefined {
  if (region.blocks.length > 1) reader.reject(`the region of ${reader.opName} must have a single block`);
  const last = region.blocks[0]?.ops.at(-1);
  if (last?.status !== "read") return undefined;
  if (last.name !== terminator)
    reader.reject(`the region of ${reader.opName} must end in ${terminator}, not ${last.name}`);
  return last.operands.map((operand) => operand.type);
}

export function wrapperSyntax({ keyword, terminator, control }: Wrapper): CustomSyntax {
  return (reader, parts) => {
    if (reader.at("(")) parts.operands = readOperandsInParentheses(reader);
    parts.operandTypes = repeated(control, parts.operands.length);
    const body = reader.accept(keyword) ? reader.wrappedOp(terminator) : reader.region([], terminator);
    parts.regions.push(body);
    parts.resultTypes = yieldedTypes(reader, body, terminator) ?? repeated(unknownType, namedResults(reader) - 1);
    parts.resultTypes.push(control);
    readDictionary(reader, parts);
  };
}
