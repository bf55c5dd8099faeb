import { firstGap, firstRepeated } from "../../ast/sizes.ts";
import type { Part } from "../../dialects/part.ts";
import { type ReplicaGroups, readReplicaGroups } from "../../dialects/replica-groups.ts";
import { allReduceExample } from "../checks/collectives/examples.ts";
import { forOps } from "../checks/combine.ts";
import { constraints } from "../checks/hlo/constraints.ts";
import { noneBelow } from "../checks/numbers.ts";
import { unmet, withHelp } from "../checks/requirement.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { type Check, defineRule } from "../rule.ts";

type GroupsCheck = (attribute: Part, groups: ReplicaGroups) => Finding | undefined;

const onGroups =
  (check: GroupsCheck): Check =>
  (op) => {
    const groups = op.once(readReplicaGroups);
    return groups && check(op.attribute("replica_groups"), groups);
  };

/** An op that allows groups of different sizes fills up the shorter ones with -1. */
const replicasIn = ({ ids = [] }: ReplicaGroups) => ids.filter((id) => id !== -1);

const isMatrix = onGroups((attribute, { shape }) =>
  shape.length === 2
    ? undefined
    : unmet(attribute, "must have rank 2", "write one row of ids for each group", `has rank ${shape.length}`),
);

const idsOnce = onGroups((attribute, groups) => {
  const twice = firstRepeated(replicasIn(groups));
  if (twice === undefined) return undefined;
  return unmet(
    attribute,
    "must list each replica once",
    "put each replica in exactly one group",
    `lists replica ${twice} twice`,
  );
});

const idsWithoutGap = onGroups((attribute, groups) => {
  const ids = new Set(replicasIn(groups));
  const missing = firstGap(ids);
  if (missing === undefined) return undefined;
  const help = `number its ${ids.size} replicas from 0 to ${ids.size - 1}`;
  return unmet(attribute, "must list every replica", help, `leaves out replica ${missing}`);
});

const noNegativeId = onGroups((attribute, { ids = [] }) =>
  withHelp(noneBelow(attribute, 0, ids), "give all groups the same size: only all_reduce may pad them with -1"),
);

const listedForGlobalIds = onGroups((attribute, { shape }) => {
  if (!shape.includes(0) || !attribute.op.attribute("use_global_device_ids").exists) return undefined;
  const help = "list the groups, or drop use_global_device_ids";
  return unmet(attribute, "must list the ids for use_global_device_ids", help, "is empty");
});

const groupsOfSplitCount = onGroups((attribute, { shape: [rows, columns] }) => {
  const [size, count] = [rows === 0 ? 0 : columns, attribute.op.attribute("split_count").integer];
  if (count === undefined || size === count) return undefined;
  const help = "split into as many parts as a group has replicas";
  return unmet(attribute, `must have groups of ${count}, the split_count`, help, `has groups of ${size}`);
});

const wellFormed = [isMatrix, listedForGlobalIds];
const countsFromZero = [noNegativeId, idsWithoutGap];

export const replicaGroups = defineRule({
  id: "all-reduce/replica-groups",
  severity: "error",
  stage: "verifier",
  summary: "The replica groups of a StableHLO collective must list each replica exactly once.",
  why: "The groups are a matrix with a row for each group, and together they number the replicas from 0 without a gap. A replica in two groups, or in none, would wait for ever, so the verifier rejects it.",
  references: ["stablehlo:stablehlo/dialect/TypeInference.cpp"],
  examples: examplePair((groups) => allReduceExample({ groups }), "[[0, 2]]", "[[0, 1]]"),
  checks: {
    ...forOps(
      ["stablehlo.all_gather", "mhlo.all_gather"],
      constraints({ unnumbered: wellFormed, C2: idsOnce, C4: countsFromZero }),
    ),
    ...forOps(
      ["stablehlo.all_reduce", "mhlo.all_reduce"],
      constraints({ unnumbered: wellFormed, C1: idsOnce, C3: idsWithoutGap }),
    ),
    // MHLO does not verify the groups of its all_to_all.
    "stablehlo.all_to_all": constraints({
      unnumbered: wellFormed,
      C5: idsOnce,
      C7: countsFromZero,
      C8: groupsOfSplitCount,
    }),
    ...forOps(
      ["stablehlo.collective_broadcast", "mhlo.collective_broadcast"],
      constraints({ unnumbered: isMatrix, C2: noNegativeId, C1: idsOnce }),
    ),
    "stablehlo.collective_reduce": constraints({ unnumbered: wellFormed, C1: idsOnce, C2: idsWithoutGap }),
    ...forOps(
      ["stablehlo.reduce_scatter", "mhlo.reduce_scatter"],
      constraints({ unnumbered: wellFormed, C3: idsOnce, C5: countsFromZero }),
    ),
  },
});
