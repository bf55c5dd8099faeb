import { withElement } from "../../ast/make-type.ts";
import { isShaped, showType } from "../../ast/type-queries.ts";
import type { FunctionType, Type } from "../../ast/types.ts";
import { checkTypeCount, repeated } from "../custom/shared-forms.ts";
import type { OpReader } from "../op-reader.ts";
import type { ValueName } from "../scan/value-name.ts";
import { type Directive, type Fills, fillGroups, type OpDraft } from "./draft.ts";

function checkSignature(reader: OpReader, { inputs, results }: FunctionType, operands: number): void {
  checkTypeCount(reader, operands, inputs.length);
  if (results.length !== 1) reader.reject(`${reader.opName} has one result, but its type lists ${results.length}`);
}

/** One type for each operand slot, then the result's. */
function fillEach({ types }: OpDraft, fills: Fills, each: readonly Type[]): void {
  fillGroups(
    types,
    fills.types,
    each.map((type) => [type]),
  );
}

function fillFromSignature(draft: OpDraft, fills: Fills, signature: FunctionType): void {
  checkSignature(draft.reader, signature, fills.types.length - 1);
  fillEach(draft, fills, [...signature.inputs, ...signature.results]);
}

/** A signature, or one type for the operands and the result. */
export const sameOperandsAndResultType: Directive = (draft, fills) => {
  const type = draft.reader.type();
  if (type.kind === "function") return fillFromSignature(draft, fills, type);
  const shared = [type];
  for (const group of fills.types) draft.types[group] = shared;
};

export const variadicSameOperandsAndResultType: Directive = ({ reader, uses, types }, fills) => {
  const count = fills.uses.reduce((sum, group) => sum + (uses[group]?.length ?? 0), 0);
  const type = reader.type();
  if (type.kind === "function") checkSignature(reader, type, count);
  fillGroups(
    types,
    fills.types,
    type.kind === "function" ? [type.inputs, type.results] : [repeated(type, count), [type]],
  );
};

/** A signature, or the complex result from which the parts follow. */
export const complexOpType: Directive = (draft, fills) => {
  const { reader } = draft;
  const type = reader.type();
  if (type.kind === "function") return fillFromSignature(draft, fills, type);
  if (type.kind === "unknown") return fillEach(draft, fills, [type, type, type]);
  if (!isShaped(type) || type.element.kind !== "complex") {
    return reader.reject(`the result of ${reader.opName} must be a tensor of complex numbers, not ${showType(type)}`);
  }
  const part = withElement(type, type.element.element);
  fillEach(draft, fills, [part, part, type]);
};

/** A signature, or the predicate's type and that of the rest. */
export const selectOpType: Directive = (draft, fills) => {
  const { reader } = draft;
  const [first, value, extra] = reader.types();
  if (first?.kind === "function" && !value) return fillFromSignature(draft, fills, first);
  if (!first || !value || extra) {
    return reader.reject(`${reader.opName} takes a function type, or two types: the predicate's and the result's`);
  }
  fillEach(draft, fills, [first, value, value, value]);
};

export const tupleOpType: Directive = ({ reader, types }, fills) => {
  const type = reader.type();
  if (type.kind === "unknown") return reader.giveUp();
  if (type.kind !== "tuple")
    return reader.reject(`the result of ${reader.opName} must be a tuple, not ${showType(type)}`);
  fillGroups(types, fills.types, [type.members, [type]]);
};

/** One list serves the operands and the results. */
export const pairwiseTypes: Directive = ({ reader, types }, fills) => {
  const list = reader.types();
  fillGroups(types, fills.types, [list, list]);
};

/** Operands with a comma after each, the last one too. */
export const operandsBeforeAttribute: Directive = ({ reader, uses }, fills) => {
  const operands: ValueName[] = [];
  while (reader.peek().kind === "operand") {
    operands.push(reader.operand());
    reader.expect(",");
  }
  fillGroups(uses, fills.uses, [operands]);
};
