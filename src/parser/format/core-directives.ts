import type { Attribute } from "../../ast/attributes.ts";
import { denseArray, denseElements, listText, stringAttribute } from "../../ast/make-attribute.ts";
import { indexType, shapedType, tensorType, unknownType } from "../../ast/make-type.ts";
import { elementOf } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { typeOfAttribute } from "../../dialects/evaluate-attribute.ts";
import { VISIBILITIES } from "../custom/core.ts";
import {
  checkTypeCount,
  DYNAMIC_INDEX,
  readMixedIndices,
  readOperandsInParentheses,
  segmentSizes,
} from "../custom/shared-forms.ts";
import { IMPLIED, typeAfter } from "../custom/structured-forms.ts";
import type { ValueName } from "../scan/value-name.ts";
import { readEnumCase } from "./attribute-spelling.ts";
import { type Directive, fillAttributes, fillGroups, type OpDraft } from "./draft.ts";

interface Branch {
  readonly uses: readonly ValueName[];
  readonly types: readonly Type[];
}

/** `: ^block(%a, %b : type, type)` */
function readBranch({ reader, parts }: OpDraft): Branch {
  reader.expect(":");
  parts.successors.push(reader.successor());
  if (!reader.accept("(")) return { uses: [], types: [] };
  const uses = reader.operands();
  reader.expect(":");
  const types = reader.types();
  reader.expect(")");
  checkTypeCount(reader, uses.length, types.length);
  return { uses, types };
}

/** `default: ^a, 1: ^b, 2: ^c` */
export const switchCases: Directive = (draft, fills) => {
  const { reader } = draft;
  const flag = draft.types[fills.types[0] ?? -1]?.[0] ?? reader.giveUp();
  reader.expect("default");
  const fallback = readBranch(draft);
  const values: bigint[] = [];
  const cases: Branch[] = [];
  while (reader.accept(",")) {
    const value = reader.attribute(flag);
    values.push(
      value.kind === "integer" ? value.value : reader.reject(`a case of ${reader.opName} must be an integer`),
    );
    cases.push(readBranch(draft));
  }
  fillGroups(draft.uses, fills.uses, [fallback.uses, cases.flatMap(({ uses }) => uses)]);
  fillGroups(draft.types, fills.types, [[flag], fallback.types, cases.flatMap(({ types }) => types)]);
  const caseValues: Attribute = {
    kind: "elements",
    type: shapedType("vector", [values.length], flag),
    content: { form: "literal", text: listText(values) },
  };
  if (values.length > 0) fillAttributes(draft, fills, [caseValues]);
  draft.parts.attributes.set("case_operand_segments", segmentSizes(cases.map(({ uses }) => uses.length)));
};

/** `[%i, 4]` or `(%i, 4)`. The variants that also read types or scalable flags are skipped. */
export const dynamicIndexList: Directive = (draft, fills) => {
  const { reader } = draft;
  if (fills.types.length > 0 || fills.attributes.length !== 1) reader.giveUp();
  const { uses, numbers } = readMixedIndices(reader, reader.at("(") ? "(" : "[");
  fillGroups(draft.uses, fills.uses, [uses]);
  fillAttributes(draft, fills, [denseArray(numbers)]);
};

/** `2x?x4`. The scanner takes `x4` for a word, so the sizes are put together from whatever tokens there are. */
export const dimensionList: Directive = (draft, fills) => {
  const { reader } = draft;
  let text = "";
  for (let next = reader.peek().text; /^[\dx?]+$/.test(next); next = reader.peek().text) {
    text += next;
    reader.expect(next);
  }
  const sizes = (text || reader.giveUp()).split("x").map((size) => (size === "?" ? DYNAMIC_INDEX : Number(size)));
  fillAttributes(draft, fills, [denseArray(sizes)]);
};

/** `memref<4xf32> = dense<0.0>`. The value has the type of a tensor with the memref's shape. */
export const globalMemref: Directive = (draft, fills) => {
  const { reader } = draft;
  const type = reader.type();
  const tensor = type.kind === "memref" ? tensorType(type.shape, type.element) : reader.giveUp();
  const readValue = (): Attribute => (reader.accept("uninitialized") ? { kind: "unit" } : reader.attribute(tensor));
  fillAttributes(draft, fills, [{ kind: "type", type }, reader.accept("=") ? readValue() : undefined]);
};

export const symbolVisibility: Directive = (draft, fills) =>
  fillAttributes(draft, fills, [stringAttribute(readEnumCase(draft.reader, VISIBILITIES))]);

/** `(value) : type`, where the value may be left out. */
export const typedInitialValue: Directive = (draft, fills) => {
  const { reader } = draft;
  const [value] = reader.at("(") ? reader.bracketed("(", () => reader.attribute()) : [];
  fillAttributes(draft, fills, [{ kind: "type", type: typeAfter(reader, ":") }, value]);
};

/** `ordering(%a, %b -> type)`, with `()` for no tokens. */
export const tokenOrdering: Directive = (draft, fills) => {
  const { reader } = draft;
  for (const word of ["ordering", "("]) reader.expect(word);
  fillGroups(draft.uses, fills.uses, [reader.at("(") ? readOperandsInParentheses(reader) : reader.operands()]);
  fillGroups(draft.types, fills.types, [[typeAfter(reader, "->")]]);
  reader.expect(")");
};

/** `= dense<0.0> : type` or `: type`. A tosa.variable stores the shape and the element type apart. */
export const tosaVariable: Directive = (draft, fills) => {
  const { reader } = draft;
  const value = reader.accept("=") ? reader.attribute() : undefined;
  const type = value ? (typeOfAttribute(value) ?? unknownType) : typeAfter(reader, ":");
  const shape = type.kind === "tensor" && type.shape ? denseElements(type.shape, indexType) : IMPLIED;
  fillAttributes(draft, fills, [shape, { kind: "type", type: elementOf(type) }, value]);
};
