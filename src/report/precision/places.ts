import { originOf } from "../../analysis/origin.ts";
import type { Module, Operation } from "../../ast/operation.ts";
import type { SourceText } from "../../source/source-text.ts";

/** How a report names an op. `layer` is null in a dump without locations. */
export interface Place {
  readonly layer: string | null;
  readonly op: string;
  readonly line: number;
}

/** The ops of one module that were read, and the way to name them. */
export interface Subject {
  readonly module: Module;
  readonly ops: readonly Operation[];
  placeOf(op: Operation): Place;
}

export const subjectOf = (module: Module, source: SourceText): Subject => ({
  module,
  ops: module.ops.filter(({ status }) => status === "read"),
  placeOf: (op) => ({ layer: originOf(op, module)?.name ?? null, op: op.name, line: source.lineOf(op.start) }),
});

/** A layer that was fused from several has all their names, and the first tells it best. */
export const firstName = (layer: string): string => layer.split(";", 1)[0] ?? layer;
