import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const registryCount = defineRule({
  id: "op/registry-count",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "A tf op must have the operands and results that TensorFlow's op registry lists for it.",
  why: "The verifier counts nothing on an op that the dialect does not define, and never checks that paired lists are equally long. Ops whose names start with an underscore are left alone, since they change between releases.",
  ...legacy("op/registry-count"),
});
