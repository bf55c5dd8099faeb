// The data of `mlir-lint report`: where the precision of a module goes.

import { type Weight, weightsAmong } from "../../analysis/weights.ts";
import { enclosing, symbolName } from "../../ast/navigation.ts";
import { sum } from "../../ast/numbers.ts";
import type { Module, Operation } from "../../ast/operation.ts";
import { bitWidth } from "../../ast/type-queries.ts";
import { groupBy } from "../../collections/group-by.ts";
import type { SourceText } from "../../source/source-text.ts";
import { MIN_WEIGHT_ELEMENTS } from "../../targets/weight-quantizer.ts";
import { communicationIn } from "./communication.ts";
import { customOpsIn, stayedFloatIn } from "./floats.ts";
import { interfaceOf } from "./interface.ts";
import { layersIn, worstFirst } from "./layers.ts";
import { changesType, largestGroups, mainType, storedBytes } from "./op-types.ts";
import { subjectOf } from "./places.ts";
import { productsIn } from "./products.ts";
import { typeName } from "./type-sizes.ts";

const LARGEST_FUNCTIONS = 5;

const byType = (ops: readonly Operation[]) =>
  largestGroups(ops, (op) => typeName(mainType(op))).map(([type, ofType]) => ({
    type,
    ops: ofType.length,
    constantBytes: storedBytes(ofType),
  }));

function largestFunctions(ops: readonly Operation[]) {
  return [...groupBy(ops, (op) => mainType(op) && enclosing(op, "func.func"))]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, LARGEST_FUNCTIONS)
    .map(([func, body]) => ({ name: symbolName(func) ?? "", ops: body.length, types: byType(body) }));
}

function casts(ops: readonly Operation[]) {
  const ends = (op: Operation) => ({
    from: typeName(op.operands[0]?.type) ?? "unknown",
    to: typeName(op.results[0]?.type) ?? "unknown",
  });
  const conversions = ops.filter(changesType);
  return largestGroups(conversions, (op) => JSON.stringify(ends(op))).map(([, alike]) => ({
    ...ends(alike[0]),
    count: alike.length,
  }));
}

function statusOf({ skippedFor, elements }: Weight) {
  if (elements < MIN_WEIGHT_ELEMENTS) return "too-small";
  return skippedFor ? (`skipped-for-${skippedFor}` as const) : "quantizable";
}

function weights(ops: readonly Operation[], lineOf: (op: Operation) => number) {
  const described = weightsAmong(ops).map((weight) => {
    const { op, element, elements, use } = weight;
    const status = statusOf(weight);
    const bytes = (elements * (bitWidth(element) ?? 0)) / 8;
    // Each element becomes one byte.
    const savedBytes = status === "quantizable" ? bytes - elements : 0;
    return { line: lineOf(op), type: element.text, feeds: use.op.name, status, bytes, savedBytes };
  });
  return described.sort((a, b) => b.bytes - a.bytes);
}

/** A one-line island has a terminator that the list of a module's ops leaves out. */
const opCountOf = ({ ops }: Module): number => ops.length + ops.filter(({ wrappedBy }) => wrappedBy).length;

/** The modules of one source are added up. */
export function profileOf(modules: readonly Module[], source: SourceText) {
  const subjects = modules.map((module) => subjectOf(module, source));
  const ops = subjects.flatMap((subject) => subject.ops);
  const lineOf = (op: Operation) => source.lineOf(op.start);
  return {
    ops: sum(modules.map(opCountOf)),
    unread: sum(modules.map((module) => module.ops.length)) - ops.length,
    interface: subjects.flatMap((subject) => interfaceOf(subject, source)),
    layers: worstFirst(subjects.flatMap(layersIn)),
    types: byType(ops),
    functions: largestFunctions(ops),
    casts: casts(ops),
    stayedFloat: stayedFloatIn(subjects),
    customOps: subjects.flatMap(customOpsIn),
    ...productsIn(subjects),
    weights: weights(ops, lineOf),
    ...communicationIn(ops, modules, lineOf),
  };
}

/** Every op that computes, with its type, for a comparison with another export. */
export const typedLayersOf = (modules: readonly Module[], source: SourceText) =>
  modules
    .map((module) => subjectOf(module, source))
    .flatMap(({ ops, placeOf }) =>
      ops.flatMap((op) => {
        const type = op.operands.length > 0 ? typeName(mainType(op)) : undefined;
        return type === undefined ? [] : { ...placeOf(op), type };
      }),
    );

export type Profile = ReturnType<typeof profileOf>;

/** Of a whole model, or of one of its functions. */
export const constantBytesOf = ({ types }: Pick<Profile, "types">): number =>
  sum(types.map(({ constantBytes }) => constantBytes));
