import { NAMED_REDUCTIONS } from "../../analysis/collective-table.ts";
import { collectiveOf } from "../../analysis/collectives.ts";
import { reduceExample } from "../checks/collectives/examples.ts";
import { forOps } from "../checks/combine.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const DIVIDED_RESULTS = new Map([
  ["min", "the minimum of 2 and 8 comes out as 1"],
  ["max", "the maximum of 2 and 8 comes out as 4"],
  ["product", "the product of 2 and 8 comes out as 8"],
]);

export const dividedNonSum = defineRule({
  id: "all-reduce/divided-non-sum",
  severity: "warning",
  stage: "runtime",
  summary: 'final_op "Div" should follow only merge_op "Add".',
  why: "Div divides by the group size whatever the merge_op is. After Min, Max or Mul the result is neither the minimum, maximum or product, nor a mean.",
  references: ["tensorflow:tensorflow/core/kernels/collective_ops.cc"],
  examples: examplePair((final) => reduceExample({ merge: "Max", final }), "Div", "Id"),
  checks: forOps(NAMED_REDUCTIONS, (op) => {
    const final = op.attribute("final_op");
    const collective = final.string === "Div" ? collectiveOf(op.node) : undefined;
    const outcome = DIVIDED_RESULTS.get(collective?.reduction ?? "");
    const merge = op.attribute("merge_op").string;
    if (!outcome || collective?.groupSize === 1) return undefined;
    return {
      at: final,
      message: `${op.name} has final_op "Div" after merge_op "${merge}", so it divides that result by the group size`,
      notes: [`on two devices, ${outcome}`],
      help: 'use final_op "Id", or merge_op "Add" for a mean',
    };
  }),
});
