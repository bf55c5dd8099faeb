import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const constantSize = defineRule({
  id: "ir/constant-size",
  severity: "error",
  stage: "reading",
  summary: "A dense constant must hold one element, or as many as its static shape.",
  why: "MLIR's parser rejects it. With a hex payload the usual cause is a type that was edited by hand: the bytes of f32 weights are twice as many as bf16 needs.",
  ...legacy("ir/constant-size"),
});
