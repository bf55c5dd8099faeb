import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const castType = defineRule({
  id: "quant/cast-type",
  severity: "error",
  stage: "verifier",
  summary: "The other side of a quant cast is the quantized type's expressed type, or an integer of its storage width.",
  why: "qcast and dcast convert only to and from the expressed type, and scast only renames the stored bits. MLIR's verifier rejects any other pair.",
  ...legacy("quant/cast-type"),
});
