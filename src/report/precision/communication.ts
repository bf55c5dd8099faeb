// The data of `mlir-lint report` on what devices exchange.
import { collectiveOf } from "../../analysis/collectives.ts";
import { partialResultsIn } from "../../analysis/propagation/expected.ts";
import { shardShape } from "../../analysis/propagation/layout.ts";
import type { PartialResult } from "../../analysis/propagation/pass.ts";
import { regionReduction } from "../../analysis/reducers.ts";
import { sum } from "../../ast/numbers.ts";
import type { Module, Operation } from "../../ast/operation.ts";
import { partsOf } from "../../ast/sharding.ts";
import { groupBy } from "../../collections/group-by.ts";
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

/** An op that reduces several tensors at once, such as an argmax, exchanges them by other means. */
const givesOneTensor = ([{ op }]: readonly [PartialResult, number]) => op.results.length === 1;

function expected([{ op, layout, axes }, count]: readonly [PartialResult, number], lineOf: LineOf) {
  const type = op.results[0]?.type;
  const shard = type?.kind === "tensor" && type.shape ? { ...type, shape: shardShape(type.shape, layout) } : undefined;
  return {
    line: lineOf(op),
    op: op.name,
    type: typeName(type) ?? null,
    reduction: op.regions.length > 0 ? (regionReduction(op) ?? null) : "sum",
    axes: axes.map(({ name }) => name),
    groupSize: layout.mesh ? partsOf(layout.mesh, axes) : null,
    bytes: bytesOf(shard) ?? null,
    count,
  };
}

/** The reductions that may need an all-reduce, by the op at which their operands' shardings were lost. */
const undetermined = (partial: readonly PartialResult[], lineOf: LineOf) =>
  [...groupBy(partial, ({ op, layout }) => (layout.lostAt === true ? op : layout.lostAt))].map(([cause, after]) => ({
    line: lineOf(cause),
    op: cause.name,
    reductions: new Set(after.map(({ op }) => op)).size,
  }));

export function communicationIn(ops: readonly Operation[], modules: readonly Module[], lineOf: LineOf) {
  const collectives = written(ops, lineOf);
  const partial = modules.flatMap((module) => [...partialResultsIn(module)]);
  const known = partial.filter(([{ layout }]) => !layout.lostAt).filter(givesOneTensor);
  return {
    allReduces: collectives.filter(({ kind }) => kind === "all-reduce"),
    collectives,
    expectedAllReduces: known.map((each) => expected(each, lineOf)).sort((a, b) => a.line - b.line),
    lostShardings: undetermined(
      partial.map(([each]) => each),
      lineOf,
    ),
  };
}
