import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const trainLateWidening = defineRule({
  id: "target/train-late-widening",
  severity: "warning",
  stage: "target",
  targets: ["train"],
  summary: "On train, 16-bit gradients should be widened before they are summed across replicas, not after.",
  why: "Each addition of the all-reduce rounds to 16 bits, and a cast to f32 afterwards brings nothing back. The optimizer then works in f32 on sums with two or three correct digits.",
  ...legacy("target/train-late-widening"),
});
