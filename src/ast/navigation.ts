import { UNDECODED } from "../source/generated.ts";
import { asString, asType } from "./attribute-queries.ts";
import type { Block, Operation, Value } from "./operation.ts";
import type { FunctionType, Type } from "./types.ts";

export const dialectOf = (opName: string): string => opName.slice(0, Math.max(0, opName.indexOf(".")));

export const parentOp = (op: Operation): Operation | undefined => op.wrappedBy ?? op.parent?.parent.parent;

/** Whether the syntax of the op around it implies the op, which then has no text of its own. */
export function isImplied(op: Operation): boolean {
  const around = parentOp(op);
  return around?.parent !== undefined && around.start === op.start;
}

/** The nearest op around this one that has the given name. */
export function enclosing(op: Operation, name: string): Operation | undefined {
  let around = parentOp(op);
  while (around && around.name !== name) around = parentOp(around);
  return around;
}

export function rootOf(op: Operation): Operation {
  let root = op;
  for (let around = parentOp(op); around; around = parentOp(around)) root = around;
  return root;
}

export const definingOp = (value: Value | undefined): Operation | undefined =>
  value?.owner?.kind === "operation" ? value.owner : undefined;

/** The op that defines a value, as a result or as an argument of one of its blocks. */
export const owningOp = ({ owner }: Value): Operation | undefined =>
  owner?.kind === "block" ? owner.parent.parent : owner;

export const entryBlock = (op: Operation, region = 0): Block | undefined => op.regions[region]?.blocks[0];

/** The last op of a region's first block, if it was read. */
export function terminatorOf(op: Operation, region = 0): Operation | undefined {
  const last = entryBlock(op, region)?.ops.at(-1);
  return last?.status === "read" ? last : undefined;
}

export const typesOf = (values: readonly { readonly type: Type }[]): Type[] => values.map((value) => value.type);

export const symbolName = (op: Operation): string | undefined => asString(op.attributes.get("sym_name"));

/** A symbol is public unless it says otherwise. */
export const isPublic = (op: Operation): boolean =>
  (asString(op.attributes.get("sym_visibility")) ?? "public") === "public";

/** The signature of a `func.func`. */
export function signatureOf(func: Operation): FunctionType | undefined {
  const type = asType(func.attributes.get("function_type"));
  return type?.kind === "function" ? type : undefined;
}

/** Adds the implicit terminator that follows each `wrapped` op, which `walk` and `Module.ops` leave out. */
export const withTerminators = (ops: readonly Operation[]): readonly Operation[] =>
  ops.flatMap((op) => (op.wrappedBy ? (op.parent?.ops ?? op) : op));

/** Visits every op nested in this one, in source order, except the implicit terminators of `wrapped` ops. */
export function walk(op: Operation, visit: (inner: Operation) => void): void {
  if (op.wrapped) {
    visit(op.wrapped);
    return;
  }
  for (const region of op.regions) {
    for (const block of region.blocks) {
      for (const inner of block.ops) {
        visit(inner);
        walk(inner, visit);
      }
    }
  }
}

/** Whether the op comes from a binary file, and has an attribute or a type that its reader could not decode. */
export const isUndecoded = ({ attributes }: Operation): boolean => attributes.has(UNDECODED);
