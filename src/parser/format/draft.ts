import type { Attribute } from "../../ast/attributes.ts";
import type { Type } from "../../ast/types.ts";
import type { AttributeSpelling } from "../../dialects/syntax-elements.ts";
import type { OpParts, OpReader } from "../op-reader.ts";
import type { ValueName } from "../scan/value-name.ts";

/** An op while its syntax is being read. Operands and types arrive in any order, so they wait here by group. */
export interface OpDraft {
  readonly reader: OpReader;
  readonly parts: OpParts;
  readonly uses: (readonly ValueName[] | undefined)[];
  readonly types: (readonly Type[] | undefined)[];
}

export type Step = (draft: OpDraft) => void;

/** What a directive reads or refers to, in the order that the op's syntax gives. Numbers index a draft's groups. */
export interface Fills {
  readonly uses: readonly number[];
  readonly types: readonly number[];
  readonly attributes: readonly { readonly name: string; readonly spelling: AttributeSpelling }[];
}

export type Directive = (draft: OpDraft, fills: Fills) => void;

/** Stores a value under each of the directive's attributes in turn. */
export function fillAttributes({ parts }: OpDraft, fills: Fills, values: readonly (Attribute | undefined)[]): void {
  fills.attributes.forEach(({ name }, at) => {
    const value = values[at];
    if (value) parts.attributes.set(name, value);
  });
}

/** Stores a list under each of the given groups in turn. */
export function fillGroups<List>(store: List[], groups: readonly number[], lists: readonly List[]): void {
  groups.forEach((group, at) => {
    const list = lists[at];
    if (list) store[group] = list;
  });
}
