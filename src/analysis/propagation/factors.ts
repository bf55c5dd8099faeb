// Which dimensions of an op's operands and results run together, after Shardy's op_sharding_rule_registry.cc.
import { hlo } from "../../dialects/op-names.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { SHARDING_RULE } from "../../dialects/sdy/propagation-attributes.ts";
import { idsUpTo } from "../groups.ts";

/** A dimension is labelled with the dimension of the results that it becomes. Other labels are reduced away. */
type Label = number | `reduced ${number}` | undefined;

/** For each operand, the label of each dimension. One without a label is gathered, and ends there. */
export type FactorRule = readonly (readonly Label[])[];

const dimensionsOf = (part: Part): number[] => idsUpTo(part.rank ?? 0);

const listed = (op: OpView, name: string): readonly number[] => op.attribute(name).numbersOr([]) ?? [];

const allBut = (part: Part, ...lists: (readonly number[])[]): number[] =>
  dimensionsOf(part).filter((dimension) => !lists.some((list) => list.includes(dimension)));

/** Labels the dimensions in each list by their position in it. */
function labelled(...lists: (readonly [dimensions: readonly number[], label: (at: number) => Label])[]): Label[] {
  const labels: Label[] = [];
  for (const [dimensions, label] of lists) for (const [at, each] of dimensions.entries()) labels[each] = label(at);
  return labels;
}

const same = (at: number): Label => at;
const reduced = (at: number): Label => `reduced ${at}`;

const dimensionwise = (op: OpView): FactorRule =>
  op.operands.map((operand) => (operand.rank === op.result().rank ? dimensionsOf(operand) : []));

function product(op: OpView, batching: readonly (readonly number[])[], contracting: typeof batching): FactorRule {
  let next = batching[0]?.length ?? 0;
  return op.operands.map((operand, side) => {
    const [batch = [], contracted = []] = [batching[side], contracting[side]];
    return labelled([batch, same], [contracted, reduced], [allBut(operand, batch, contracted), () => next++]);
  });
}

const bothSides = (op: OpView, field: string) =>
  ["lhs", "rhs"].map((side) => listed(op, `${side}_${field}_dimensions`));

function reduce(op: OpView): FactorRule {
  const dimensions = listed(op, "dimensions");
  const labels = labelled([dimensions, reduced], [allBut(op.operand(0), dimensions), same]);
  return op.results.map(() => labels);
}

function convolution(op: OpView): FactorRule {
  const one = (name: string) => [listed(op, `${name}_dimension`)[0] ?? 0];
  const [[batch], [feature]] = [one("output_batch"), one("output_feature")];
  const isGrouped = (name: string) => op.attribute(`${name}_group_count`).integerOr(1) !== 1;
  const spatial = listed(op, "output_spatial_dimensions");
  // In the gradient of a filter, the kernel is as large as the image, and a split of either is summed over.
  const isWide = (at: number) =>
    op.operand(1).size(listed(op, "kernel_spatial_dimensions")[at] ?? 0) > op.result().size(spatial[at] ?? 0);
  return [
    labelled(
      [one("input_batch"), () => (isGrouped("batch") ? feature : batch)],
      [one("input_feature"), () => (isGrouped("feature") ? feature : reduced(0))],
      [listed(op, "input_spatial_dimensions"), (at) => (isWide(at) ? reduced(at + 1) : spatial[at])],
    ),
    labelled(
      [one("kernel_output_feature"), () => feature],
      [one("kernel_input_feature"), () => reduced(0)],
      [listed(op, "kernel_spatial_dimensions"), (at) => (isWide(at) ? reduced(at + 1) : undefined)],
    ),
  ];
}

const indexDimensions = (op: OpView, indices: Part) => allBut(indices, [listed(op, "index_vector_dim")[0] ?? 0]);

/** Where the table is split along the looked-up dimension, each device finds some rows, and all are summed. */
function gather(op: OpView): FactorRule {
  const [table, indices] = [op.operand(0), op.operand(1)];
  const [offsets, collapsed] = [listed(op, "offset_dims"), listed(op, "collapsed_slice_dims")];
  const [batching, batch] = [listed(op, "operand_batching_dims"), allBut(op.result(), offsets)];
  const ofIndices = labelled([indexDimensions(op, indices), (at) => batch[at]]);
  const kept = allBut(table, collapsed, batching);
  const isEntire = (at: number) => table.size(kept[at] ?? 0) === op.result().size(offsets[at] ?? 0);
  const paired = listed(op, "start_indices_batching_dims");
  const ofTable = labelled(
    [collapsed, reduced],
    [batching, (at) => ofIndices[paired[at] ?? 0]],
    [kept, (at) => (isEntire(at) ? offsets[at] : undefined)],
  );
  return [ofTable, ofIndices];
}

/** Where the updates are split, each device applies its own, and the tables are combined. */
function scatter(op: OpView): FactorRule {
  const count = op.results.length;
  const [table, indices, updates] = [op.operand(0), op.operand(count), op.operand(count + 1)];
  const [windows, batching] = [listed(op, "update_window_dims"), listed(op, "input_batching_dims")];
  const [positions, paired] = [indexDimensions(op, indices), listed(op, "scatter_indices_batching_dims")];
  const position = (at: number) => batching[paired.indexOf(positions[at] ?? 0)] ?? reduced(at);
  const kept = allBut(table, listed(op, "inserted_window_dims"), batching);
  const ofUpdates = labelled([windows, (at) => kept[at]], [allBut(updates, windows), position]);
  return [
    ...op.results.map(() => dimensionsOf(table)),
    labelled([positions, position]),
    ...op.results.map(() => ofUpdates),
  ];
}

/** The rule that `custom_partitioning` or JAX's linear algebra wrote, if it gives each dimension one factor. */
function writtenRule(op: OpView): FactorRule | undefined {
  const rule = SHARDING_RULE.read(op.attributes.get("sdy.sharding_rule"));
  if (!rule || [...rule.operands, ...rule.results].flat().some((factors) => factors.length !== 1)) return undefined;
  const [result = [], summed] = [rule.results[0]?.flat(), rule.special.get("reduction")];
  const gathered = rule.special.get("need_replication");
  const label = (factor: number): Label => {
    if (summed?.includes(factor)) return reduced(factor);
    return result.includes(factor) && !gathered?.includes(factor) ? result.indexOf(factor) : undefined;
  };
  return rule.operands.map((operand) => operand.flat().map(label));
}

const RULES: Readonly<Record<string, (op: OpView) => FactorRule>> = {
  dot_general: (op) => product(op, bothSides(op, "batching"), bothSides(op, "contracting")),
  dot: (op) => product(op, [], [[(op.operand(0).rank ?? 0) - 1], [0]]),
  convolution,
  reduce,
  gather,
  scatter,
  broadcast_in_dim: (op) => [listed(op, "broadcast_dimensions")],
  broadcast: (op) => [dimensionsOf(op.operand(0)).map((at) => at + listed(op, "broadcast_sizes").length)],
  transpose: (op) => [labelled([listed(op, "permutation"), same])],
  rng_bit_generator: () => [],
};

const DIMENSIONWISE = new Set([
  ...hlo("select", "clamp", "bitcast_convert", "slice", "dynamic_slice", "dynamic_update_slice", "pad", "concatenate"),
  ...hlo("reverse", "reduce_window", "select_and_scatter", "sort", "map", "cholesky", "triangular_solve", "fft"),
  ...["chlo.top_k", "chlo.next_after", "chlo.polygamma", "chlo.zeta", "chlo.constant_like"],
]);

const BY_OP = new Map(Object.entries(RULES).flatMap(([name, rule]) => hlo(name).map((op) => [op, rule])));

/** Undefined for an op whose dimensions are not understood. */
export function factorRuleOf(op: OpView): FactorRule | undefined {
  if (DIMENSIONWISE.has(op.name) || op.facts?.traits?.includes("Elementwise")) return dimensionwise(op);
  return writtenRule(op) ?? BY_OP.get(op.name)?.(op);
}
