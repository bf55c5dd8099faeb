// The data of `mlir-lint report` on what devices exchange.
import { collectiveOf } from "../../analysis/collectives.ts";
import { sum } from "../../ast/numbers.ts";
import type { Operation } from "../../ast/operation.ts";
import { bytesOf, typeName } from "./type-sizes.ts";

type LineOf = (op: Operation) => number;

const written = (ops: readonly Operation[], lineOf: LineOf) =>
  ops.flatMap((op) => {
    const collective = collectiveOf(op);
    if (!collective) return [];
    const sizes = collective.data.map((value) => bytesOf(value.type));
    return {
      line: lineOf(op),
      op: op.name,
      kind: collective.kind,
      type: typeName(collective.data[0]?.type) ?? null,
      reduction: collective.reduction ?? null,
      groupSize: collective.groupSize ?? null,
      bytes: sizes.every((size) => size !== undefined) ? sum(sizes) : null,
    };
  });

export function communicationIn(ops: readonly Operation[], lineOf: LineOf) {
  const collectives = written(ops, lineOf);
  return { allReduces: collectives.filter(({ kind }) => kind === "all-reduce"), collectives };
}
