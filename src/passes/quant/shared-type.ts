import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const quantSharedType = defineRule({
  id: "quant/shared-type",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "The operands and results of a tf quantization op that share a type attribute must have one element type.",
  why: "TensorFlow's op registry ties them to one attribute, such as `T`. The MLIR verifier checks this for a few ops only, so a mixed op verifies and then fails when it is exported or run.",
  ...legacy("quant/shared-type"),
});
