import { sameType, shapeOf } from "../../../../ast/type-queries.ts";
import type { Shape } from "../../../../ast/types.ts";
import { examplePair, inFunction } from "../../../example.ts";
import { firstGap, firstRepeated, showNumbers } from "../../sizes.ts";
import { attributeFault } from "../checks/dimensions.ts";
import { reducer, resultPer, resultsFromRegion } from "../checks/regions.ts";
import { scattersStatically } from "../checks/shapes.ts";
import { type HloOp, known, NOT_KNOWN } from "../hlo-op.ts";
import { type Check, type Constraints, defineHloRule, when } from "../hlo-rule.ts";

const GROUPS = "replica_groups";
const PAIRS = "source_target_pairs";
/** Fills up the shorter groups, where an op allows groups of different sizes. */
const PADDING = -1;

function allReduce({
  operand = "f32",
  sum = operand,
  result = sum,
  groups = "[[0, 1]]",
  more = "",
}: Record<string, string>) {
  return inFunction(
    `%x: tensor<4x${operand}>`,
    '%0 = "stablehlo.all_reduce"(%x) ({',
    `^bb0(%a: tensor<${sum}>, %b: tensor<${sum}>):`,
    `  %1 = "stablehlo.add"(%a, %b) : (tensor<${sum}>, tensor<${sum}>) -> tensor<${sum}>`,
    `  "stablehlo.return"(%1) : (tensor<${sum}>) -> ()`,
    `}) {replica_groups = dense<${groups}> : tensor<1x2xi64>${more}} : (tensor<4x${operand}>) -> tensor<4x${result}>`,
  );
}

/** Groups may also be given as the axes of a mesh, which have no ids to check. */
function tableShape(op: HloOp, name: string): Shape {
  const attribute = op.attribute(name);
  if (attribute?.kind !== "elements") throw NOT_KNOWN;
  return known(shapeOf(attribute.type));
}

const isMatrix: Check = (op) => {
  const { length } = tableShape(op, GROUPS);
  if (length === 2) return undefined;
  return attributeFault(op, GROUPS, `has rank ${length}, but must have rank 2`, "write one row of ids for each group");
};

const idsOf = (op: HloOp) => op.numbers(GROUPS).filter((id) => id !== PADDING);

const idsOnce: Check = (op) => {
  const twice = firstRepeated(idsOf(op));
  if (twice === undefined) return undefined;
  return attributeFault(op, GROUPS, `lists replica ${twice} twice`, "put each replica in exactly one group");
};

const idsWithoutGap: Check = (op) => {
  const ids = new Set(idsOf(op));
  const missing = firstGap(ids);
  if (missing === undefined) return undefined;
  return attributeFault(
    op,
    GROUPS,
    `leaves out replica ${missing}`,
    `number its ${ids.size} replicas from 0 to ${ids.size - 1}`,
  );
};

const noNegativeId =
  (name: string): Check =>
  (op) => {
    const odd = op.numbers(name).find((id) => id < 0);
    if (odd === undefined) return undefined;
    const help =
      name === GROUPS ? "give all groups the same size: only all_reduce may pad them with -1" : "use ids from 0 up";
    return attributeFault(op, name, `holds the replica id ${odd}, but none may be negative`, help);
  };

const usesGlobalIds = (op: HloOp) => op.has("use_global_device_ids");

const listedForGlobalIds = when(usesGlobalIds, (op) =>
  tableShape(op, GROUPS).includes(0)
    ? attributeFault(
        op,
        GROUPS,
        "is empty, but use_global_device_ids needs the ids",
        "list the groups, or drop use_global_device_ids",
      )
    : undefined,
);

const groupsOfSplitCount: Check = (op) => {
  const [rows, size] = tableShape(op, GROUPS);
  const count = op.number("split_count");
  if (rows !== 0 && size === count) return undefined;
  const complaint = `has groups of ${rows === 0 ? 0 : size}, but split_count is ${count}`;
  return attributeFault(op, GROUPS, complaint, "split into as many parts as a group has replicas");
};

const unevenGroups = (unique: string, range: string): Constraints => ({
  unnumbered: [isMatrix, listedForGlobalIds],
  [unique]: idsOnce,
  [range]: idsWithoutGap,
});

const evenGroups = (unique: string, range: string): Constraints => ({
  ...unevenGroups(unique, range),
  [range]: [noNegativeId(GROUPS), idsWithoutGap],
});

export const replicaGroups = defineHloRule({
  id: "all-reduce/replica-groups",
  summary: "The replica groups of a StableHLO collective must list each replica exactly once.",
  why:
    "The groups are a matrix with a row for each group, and together they number the replicas from 0 without a gap. " +
    "A replica in two groups, or in none, would wait for ever, so the verifier rejects it.",
  examples: examplePair((groups) => allReduce({ groups }), "[[0, 2]]", "[[0, 1]]"),
  local: true,
  constraints: () => ({
    all_gather: evenGroups("C2", "C4"),
    all_reduce: unevenGroups("C1", "C3"),
    all_to_all: { ...evenGroups("C5", "C7"), C8: groupsOfSplitCount },
    collective_broadcast: { unnumbered: isMatrix, C2: noNegativeId(GROUPS), C1: idsOnce },
    collective_reduce: unevenGroups("C1", "C2"),
    reduce_scatter: evenGroups("C3", "C5"),
    // Its tuple form has no split_count, and its groups are not verified.
    "mhlo.all_to_all": {},
  }),
});

const arePairs: Check = (op) => {
  const shape = tableShape(op, PAIRS);
  if (shape.length === 2 && shape[1] === 2) return undefined;
  return attributeFault(
    op,
    PAIRS,
    `has shape ${showNumbers(shape)}, but must have [N, 2]`,
    "write one [source, target] row for each transfer",
  );
};

const onceAs =
  (role: "source" | "target"): Check =>
  (op) => {
    const twice = firstRepeated(op.numbers(PAIRS).filter((_, at) => at % 2 === (role === "source" ? 0 : 1)));
    if (twice === undefined) return undefined;
    return attributeFault(
      op,
      PAIRS,
      `has replica ${twice} as a ${role} twice`,
      `let each replica be the ${role} of one pair at most`,
    );
  };

export const permutePairs = defineHloRule({
  id: "all-reduce/permute-pairs",
  summary: "In a collective permute, each replica sends at most once and receives at most once.",
  why: "The op moves one value along each pair. The verifier rejects pairs that would copy a value, or overwrite one.",
  examples: examplePair(
    (pairs) =>
      inFunction(
        "%x: tensor<4xf32>",
        `%0 = "stablehlo.collective_permute"(%x) {source_target_pairs = dense<${pairs}> : tensor<2x2xi64>}`,
        "  : (tensor<4xf32>) -> tensor<4xf32>",
      ),
    "[[0, 1], [2, 1]]",
    "[[0, 1], [1, 2]]",
  ),
  local: true,
  constraints: () => ({
    collective_permute: { C1: arePairs, C4: noNegativeId(PAIRS), C2: onceAs("source"), C3: onceAs("target") },
  }),
});

const channelFrom = (lowest: number): Check =>
  when(usesGlobalIds, (op) => {
    const id = op.has("channel_handle") ? Number(known(op.field("channel_handle", "handle"))) : 0;
    if (!(id < lowest)) return undefined;
    return {
      message: `${op.name} has use_global_device_ids, but its channel id is ${id} and not a positive one`,
      at: op.placeOf("use_global_device_ids"),
      help: "add channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, or drop use_global_device_ids",
    };
  });

export const channel = defineHloRule({
  id: "all-reduce/channel",
  summary: "A StableHLO collective over global device ids needs a channel.",
  why: "Only a collective with a positive channel id reaches across partitions, so the verifier refuses global ids without one.",
  examples: examplePair(
    (handle) =>
      allReduce({
        more: `, use_global_device_ids,\n      channel_handle = #stablehlo.channel_handle<handle = ${handle}, type = 1>`,
      }),
    "0",
    "1",
  ),
  local: true,
  constraints: () => ({
    all_gather: { C5: channelFrom(0) },
    all_reduce: { C4: channelFrom(1) },
    collective_reduce: { unnumbered: channelFrom(1) },
    reduce_scatter: { C6: channelFrom(1) },
  }),
});

const reducesEach = (slot: string): Check =>
  reducer((op) => op.items(slot).map((item) => ({ inputs: [item], seeds: [item] })));

export const reducerType = defineHloRule({
  id: "all-reduce/reducer-type",
  summary: "A StableHLO all-reduce must accumulate in its operand's kind of type, at least as wide.",
  why:
    "The region takes two scalars of one type and returns one. Each operand is converted to that type first, and the " +
    "verifier rejects a change of kind, or a narrower integer.",
  examples: examplePair((sum) => allReduce({ operand: "i32", sum }), "i16", "i64"),
  constraints: () => ({
    all_reduce: { C5: reducesEach("operands") },
    collective_reduce: { C4: reducesEach("data") },
    reduce_scatter: { C7: reducesEach("operand") },
  }),
});

export const reducerResult = defineHloRule({
  id: "all-reduce/reducer-result",
  summary: "The result of a StableHLO all-reduce has the element type of its reducer.",
  why: "A sum that is accumulated in a wider type is not converted back, so the verifier rejects a result of the operand's type.",
  examples: examplePair((result) => allReduce({ operand: "bf16", sum: "f32", result }), "bf16", "f32"),
  constraints: () => ({
    all_reduce: { C6: resultPer("operands"), C7: resultsFromRegion() },
    collective_reduce: { C3: resultPer("data"), unnumbered: resultsFromRegion() },
    reduce_scatter: { C9: when(scattersStatically, resultsFromRegion(0, sameType)) },
  }),
});
