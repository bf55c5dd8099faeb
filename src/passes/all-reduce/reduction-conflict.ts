import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const reductionConflict = defineRule({
  id: "all-reduce/reduction-conflict",
  severity: "warning",
  stage: "runtime",
  summary: "The members of an instance on different devices should agree in merge_op and final_op.",
  why: "TensorFlow never compares them. Each device reduces a part of the tensor in its own way: with Add on one device and Mul on another, 2 and 5 give a mix of 7s and 10s. All members may reuse the keys later with another reduction.",
  ...legacy("all-reduce/reduction-conflict"),
});
