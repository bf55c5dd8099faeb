import { operandSharding } from "../../analysis/sharding/declared.ts";
import { unmet } from "../checks/requirement.ts";
import { shardedExample } from "../checks/sdy/examples.ts";
import { faultFinding, firstFault } from "../checks/sdy/fault.ts";
import { examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";
import {
  allReduce,
  allToAll,
  byDimension,
  permute,
  replicatedToUnreduced,
  shardedToUnreduced,
  staysOnMesh,
  type TransferCheck,
} from "./sdy-collective/faults.ts";
import { finishesWithOperator, keepsOperator, leavesPartialSum } from "./sdy-collective/operators.ts";
import { gathers, slices, transferOf } from "./sdy-collective/transfer.ts";

const isSharded: Check = (op) =>
  operandSharding(op.operand(0).value) === null
    ? unmet(op.operand(0), "must have a sharding", "declare its sharding where it is defined", "has none")
    : undefined;

const fits =
  (...checks: TransferCheck[]): Check =>
  (op) => {
    const transfer = transferOf(op);
    const fault = transfer && firstFault(checks, (check) => check(transfer));
    return faultFinding(op, op.name, fault);
  };

const sumOver = (axis: string) =>
  shardedExample(
    '[{"data"}, {}]',
    `%0 = sdy.all_reduce {"${axis}"} %x out_sharding=<@mesh, [{"data"}, {}]> : tensor<8x8xf32>`,
  );

export const sdyCollective = defineRule({
  id: "all-reduce/sdy-collective",
  severity: "error",
  stage: "verifier",
  summary: "A Shardy collective's axes must turn its operand's sharding into its `out_sharding`.",
  why: "A gather takes axes off a dimension, a slice or a scatter adds them, and an all-reduce works only over axes that split nothing. Shardy's verifier derives the result's sharding, and rejects one that differs.",
  references: ["shardy:shardy/dialect/sdy/ir/verifiers.cc"],
  examples: examplePair(sumOver, "data", "model"),
  checks: {
    "sdy.all_gather": [isSharded, fits(staysOnMesh, byDimension("gathering_axes", gathers))],
    "sdy.all_reduce": fits(staysOnMesh, allReduce, finishesWithOperator, keepsOperator),
    "sdy.all_slice": fits(staysOnMesh, byDimension("slicing_axes", slices)),
    "sdy.all_to_all": [isSharded, fits(staysOnMesh, allToAll)],
    "sdy.collective_permute": [isSharded, fits(permute)],
    "sdy.reduce_scatter": fits(
      staysOnMesh,
      byDimension("reduce_scatter_axes", slices),
      finishesWithOperator,
      keepsOperator,
    ),
    "sdy.replicated_to_unreduced": [isSharded, fits(staysOnMesh, leavesPartialSum, replicatedToUnreduced)],
    "sdy.sharded_to_unreduced": [isSharded, fits(staysOnMesh, leavesPartialSum, shardedToUnreduced)],
  },
});
