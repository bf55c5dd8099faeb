import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const executorType = defineRule({
  id: "op/executor-type",
  severity: "error",
  stage: "verifier",
  summary: "A value must keep its type as it leaves a tf_executor island or graph, or passes a control-flow node.",
  why: "TensorFlow's verifier wants identical types across a yield, a fetch and a NextIteration pair. Merge and _SwitchN may drop a ref and broadcast, but not change the element type.",
  ...legacy("op/executor-type"),
});
