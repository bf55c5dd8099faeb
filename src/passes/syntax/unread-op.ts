import { inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

export const unreadOp = defineRule({
  id: "syntax/unread-op",
  severity: "note",
  stage: "reading",
  summary: "An op in a custom syntax that mlir-lint does not know is skipped.",
  why: "Only its dialect knows where the types stand in such an op. It is counted as unread, and its results take the types that their uses spell. Ops in its regions are still checked.",
  examples: {
    failing: inFunction("%x: f32", "%0 = acme.twice %x : f32"),
    passing: inFunction("%x: f32", '%0 = "acme.twice"(%x) : (f32) -> f32'),
  },
});
