import type { Attributes } from "../../ast/attributes.ts";
import type { Block, Operation, Value } from "../../ast/operation.ts";
import type { Type } from "../../ast/types.ts";
import type { Draft } from "./draft.ts";

export type OpenOp = Draft<Operation>;

export const NO_ATTRIBUTES: Attributes = new Map();
export const NOTHING: readonly never[] = [];

export function newOp(name: string, parent: Block | undefined, start: number, nameStart: number): OpenOp {
  return {
    kind: "operation",
    name,
    operands: NOTHING,
    results: NOTHING,
    attributes: NO_ATTRIBUTES,
    regions: NOTHING,
    successors: NOTHING,
    parent,
    location: undefined,
    status: "read",
    start,
    nameStart,
    end: nameStart,
  };
}

export const unnamedResults = (owner: Operation, types: readonly Type[]): Value[] =>
  types.map((type, index) => ({ name: "", type, owner, index, offset: owner.nameStart }));
