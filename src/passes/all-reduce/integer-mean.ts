import { NAMED_REDUCTIONS } from "../../analysis/collective-table.ts";
import { collectiveOf } from "../../analysis/collectives.ts";
import { dataTypeOf, showType } from "../../ast/type-queries.ts";
import { reduceExample } from "../checks/collectives/examples.ts";
import { forOps } from "../checks/combine.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const integerMean = defineRule({
  id: "all-reduce/integer-mean",
  severity: "warning",
  stage: "runtime",
  summary: "A mean across replicas should not be taken of integers.",
  why: "The sum is divided in the integer type, which silently truncates toward zero: the mean of 1 and 2 is 1.",
  references: ["tensorflow:tensorflow/core/kernels/collective_ops.cc"],
  examples: examplePair((final) => reduceExample({ type: "i32", final }), "Div", "Id"),
  checks: forOps(NAMED_REDUCTIONS, (op) => {
    const type = dataTypeOf(op.operand(0));
    const collective = type?.kind === "integer" ? collectiveOf(op.node) : undefined;
    if (!type || collective?.reduction !== "mean" || collective.groupSize === 1) return undefined;
    const [attribute, mean, sum] = op.attributes.has("final_op")
      ? ["final_op", "Div", "Id"]
      : ["reduce_op", "Mean", "Add"];

    return {
      at: op.attribute(attribute),
      message: `${op.name} with ${attribute} "${mean}" takes the mean of ${showType(type)} integers, which truncates toward zero`,
      notes: ["the mean of 1 and 2 comes out as 1"],
      help: `cast the input to f32 first, or use ${attribute} "${sum}" and divide afterwards`,
    };
  }),
});
