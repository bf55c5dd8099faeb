import { dataTypeOf } from "../../ast/type-queries.ts";
import { forOps } from "../checks/combine.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const example = (reduction: string) =>
  exampleOf(
    "tf.DTensorAllReduce",
    ["tensor<16xi1>", "tensor<1x2xi32>"],
    "tensor<16xi1>",
    `reduce_op = "${reduction}", device_type = "CPU"`,
  );

export const booleanReduction = defineRule({
  id: "all-reduce/boolean-reduction",
  severity: "error",
  stage: "runtime",
  summary: "DTensor can reduce i1 only with All, Any, Min or Max.",
  why: "The verifier takes any pair of type and reduction. DTensor's lowering of collective types refuses the others.",
  references: ["tensorflow:tensorflow/dtensor/mlir/dtensor_collective_type_lowering.cc"],
  examples: examplePair(example, "Add", "Any"),
  checks: forOps(["tf.DTensorAllReduce", "tf.DTensorReduceScatter"], (op) => {
    const reduction = op.attribute("reduce_op");
    if (dataTypeOf(op.operand(0))?.text !== "i1" || !["Add", "Mul", "Mean"].includes(reduction.string ?? ""))
      return undefined;
    return {
      at: reduction,
      message: `${op.name} cannot reduce i1 booleans with "${reduction.string}": only All, Any, Min and Max are allowed`,
      help: 'use "Any" or "All", or cast the input to i32 to count',
    };
  }),
});
