import { COLLECTIVES } from "../../analysis/collective-table.ts";
import { collectiveOf } from "../../analysis/collectives.ts";
import { asString } from "../../ast/attribute-queries.ts";
import { dataTypeOf, showType } from "../../ast/type-queries.ts";
import { defineRule } from "../rule.ts";
import { reduceExample } from "./examples.ts";

const namesItsReduction = (name: string): boolean => typeof COLLECTIVES.get(name)?.reduction === "object";

export const integerMean = defineRule({
  id: "all-reduce/integer-mean",
  severity: "warning",
  verifier: false,
  summary: "A mean across replicas should not be taken of integers.",
  why: "The sum is divided in the integer type, which truncates toward zero without a word: the mean of 1 and 2 is 1.",
  examples: { failing: reduceExample({ type: "i32", final: "Div" }), passing: reduceExample({ type: "i32" }) },
  ops: namesItsReduction,
  check(op, { report }) {
    const type = dataTypeOf(op.operands[0]);
    const collective = type?.kind === "integer" ? collectiveOf(op) : undefined;
    if (!type || collective?.reduction !== "mean" || collective.groupSize === 1) return;
    const [attribute, mean, sum] = op.attributes.has("final_op")
      ? ["final_op", "Div", "Id"]
      : ["reduce_op", "Mean", "Add"];
    report({
      op,
      part: { attribute },
      message: `${op.name} with ${attribute} "${mean}" takes the mean of ${showType(type)} integers, which truncates toward zero`,
      notes: ["the mean of 1 and 2 comes out as 1"],
      help: `cast the input to f32 first, or use ${attribute} "${sum}" and divide afterwards`,
    });
  },
});

const DIVIDED_RESULTS = new Map([
  ["min", "the minimum of 2 and 8 comes out as 1"],
  ["max", "the maximum of 2 and 8 comes out as 4"],
  ["product", "the product of 2 and 8 comes out as 8"],
]);

export const dividedNonSum = defineRule({
  id: "all-reduce/divided-non-sum",
  severity: "warning",
  verifier: false,
  summary: 'final_op "Div" should follow only merge_op "Add".',
  why: "Div divides by the group size whatever came before it, so after Min, Max or Mul the result is neither that nor a mean.",
  examples: { failing: reduceExample({ merge: "Max", final: "Div" }), passing: reduceExample({ merge: "Max" }) },
  ops: namesItsReduction,
  check(op, { report }) {
    const collective = asString(op.attributes.get("final_op")) === "Div" ? collectiveOf(op) : undefined;
    const outcome = DIVIDED_RESULTS.get(collective?.reduction ?? "");
    if (!outcome || collective?.groupSize === 1) return;
    const merge = asString(op.attributes.get("merge_op"));
    report({
      op,
      part: { attribute: "final_op" },
      message: `${op.name} has final_op "Div" after merge_op "${merge}", so it divides that result by the group size`,
      notes: [`on two devices, ${outcome}`],
      help: 'use final_op "Id", or merge_op "Add" for a mean',
    });
  },
});

const booleanExample = (reduction: string): string =>
  `func.func @step(%x: tensor<16xi1>, %groups: tensor<1x2xi32>) -> tensor<16xi1> {
  %0 = "tf.DTensorAllReduce"(%x, %groups) {reduce_op = "${reduction}", device_type = "CPU"}
    : (tensor<16xi1>, tensor<1x2xi32>) -> tensor<16xi1>
  return %0 : tensor<16xi1>
}`;

export const booleanReduction = defineRule({
  id: "all-reduce/boolean-reduction",
  severity: "error",
  verifier: false,
  summary: "DTensor can reduce i1 only with All, Any, Min or Max.",
  why: "The verifier takes any pair of type and reduction. DTensor's lowering of collective types refuses the others.",
  examples: { failing: booleanExample("Add"), passing: booleanExample("Any") },
  ops: ["tf.DTensorAllReduce", "tf.DTensorReduceScatter"],
  local: true,
  check(op, { report }) {
    const reduction = asString(op.attributes.get("reduce_op")) ?? "";
    if (dataTypeOf(op.operands[0])?.text !== "i1" || !["Add", "Mul", "Mean"].includes(reduction)) return;
    report({
      op,
      part: { attribute: "reduce_op" },
      message: `${op.name} cannot reduce i1 booleans with "${reduction}": only All, Any, Min and Max are allowed`,
      help: 'use "Any" or "All", or cast the input to i32 to count',
    });
  },
});
