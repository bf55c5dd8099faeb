// The pieces that the hand-written forms of MLIR's own dialects share.
import { unknownAttribute } from "../../ast/make-attribute.ts";
import { indexType, unknownType } from "../../ast/make-type.ts";
import type { Region } from "../../ast/operation.ts";
import type { Type } from "../../ast/types.ts";
import type { Argument, OpParts, OpReader } from "../op-reader.ts";
import type { ValueName } from "../scan/value-name.ts";
import { checkTypeCount, readDictionary, repeated, segmentSizes } from "./shared-forms.ts";

/** The operands of one slot, each with its type. */
export interface Group {
  readonly uses: readonly ValueName[];
  readonly types: readonly Type[];
}

export const NO_OPERANDS: Group = { uses: [], types: [] };

/** Stands for an attribute that the form implies, and that no rule reads. */
export const IMPLIED = unknownAttribute;

export const allOfType = (uses: readonly ValueName[], type: Type = unknownType): Group => ({
  uses,
  types: repeated(type, uses.length),
});

export const indices = (uses: readonly ValueName[]): Group => allOfType(uses, indexType);

export function typed(reader: OpReader, uses: readonly ValueName[], types: readonly Type[]): Group {
  checkTypeCount(reader, uses.length, types.length);
  return { uses, types };
}

export function setOperands(parts: OpParts, ...groups: Group[]): void {
  for (const { uses, types } of groups) {
    for (const use of uses) parts.operands.push(use);
    for (const type of types) parts.operandTypes.push(type);
  }
}

/** For an op that records where each of its groups ends. */
export function setSegments(parts: OpParts, ...groups: Group[]): void {
  setOperands(parts, ...groups);
  parts.attributes.set("operandSegmentSizes", segmentSizes(groups.map(({ uses }) => uses.length)));
}

export const readIndices = (reader: OpReader, open: "(" | "[" = "["): Group =>
  indices(reader.bracketed(open, () => reader.operand()));

/** Reads the word, and what must follow it. */
export function after<Item>(reader: OpReader, word: string, item: () => Item): Item {
  reader.expect(word);
  return item();
}

export const typeAfter = (reader: OpReader, word: string): Type => after(reader, word, () => reader.type());

export const operandAfter = (reader: OpReader, word: string): ValueName => after(reader, word, () => reader.operand());

/** `, %x`, if a comma comes next. */
export const furtherOperand = (reader: OpReader): ValueName[] => (reader.accept(",") ? [reader.operand()] : []);

/** `-> type` or `-> (types)`, if an arrow comes next. */
export const readArrowTypes = (reader: OpReader): Type[] => (reader.accept("->") ? reader.resultTypes() : []);

/** The arguments of a region, and the operands that they start from. */
interface Assignments {
  readonly names: readonly ValueName[];
  readonly uses: readonly ValueName[];
}

/** `(%argument = %operand, …)`. Where `present` is false, there are none. */
export function readAssignments(reader: OpReader, present: boolean): Assignments {
  const names: ValueName[] = [];
  const assignment = () => {
    names.push(reader.operand());
    return operandAfter(reader, "=");
  };
  return { names, uses: present ? reader.bracketed("(", assignment) : [] };
}

export const argumentsOf = ({ uses, types }: Group): Argument[] =>
  uses.map((use, at) => ({ use, type: types[at] ?? unknownType }));

/** `keyword(%argument = %operand, …) -> (types)`: what a loop carries. They give the types of its results. */
export function readCarried(reader: OpReader, parts: OpParts, keyword: string): { args: Argument[]; inits: Group } {
  const { names, uses } = readAssignments(reader, reader.accept(keyword));
  parts.resultTypes = readArrowTypes(reader);
  const inits = typed(reader, uses, parts.resultTypes);
  return { args: argumentsOf({ uses: names, types: inits.types }), inits };
}

/** The one region of an op, and the attributes after it. */
export function readBody(reader: OpReader, parts: OpParts, args: readonly Argument[], terminator?: string): void {
  parts.regions.push(reader.region(args, terminator));
  readDictionary(reader, parts);
}

/** `{…} else {…}` and the attributes after them. Without `else`, the second region has no block. */
export function readBranches(reader: OpReader, parts: OpParts, terminator: string): void {
  const branch = (): Region => reader.region([], terminator);
  parts.regions.push(branch(), reader.accept("else") ? branch() : reader.emptyRegion());
  readDictionary(reader, parts);
}
