import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const groupAssignment = defineRule({
  id: "all-reduce/group-assignment",
  severity: "error",
  stage: "runtime",
  summary: "A group_assignment must have rank 2, and list each replica from 0 up exactly once.",
  why: "TensorFlow's verifier takes any i32 tensor. The lowering to XLA turns it into replica groups, and fails there. Unless XLA compiles its collective, tf.CollectiveAssignGroupV2 only looks up its own device, so wrong ids are a warning. The ids of an assignment that is not a constant are not checked, since later folding may make it one.",
  ...legacy("all-reduce/group-assignment"),
});
