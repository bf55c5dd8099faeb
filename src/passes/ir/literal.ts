import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const irLiteral = defineRule({
  id: "ir/literal",
  severity: "error",
  stage: "reading",
  summary: "A literal must fit its type.",
  why: "MLIR's parser rejects an integer out of range, an integer literal for a float type and the reverse. A signless type takes both ranges: 200 is a legal i8, and means -56.",
  ...legacy("ir/literal"),
});
