import { castsExpressedType, castsStorageWidth } from "../checks/quant/casts.ts";
import { quantized } from "../checks/quant/examples.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const castFrom = (float: string) => exampleOf("quant.qcast", [`tensor<4x${float}>`], quantized("4", "i8", "0.1"));

export const castType = defineRule({
  id: "quant/cast-type",
  severity: "error",
  stage: "verifier",
  summary: "A quant cast converts between a quantized type and its expressed type, or an integer of its storage width.",
  why: "qcast and dcast convert only to and from the expressed type, and scast only renames the stored bits. MLIR's verifier rejects any other pair.",
  references: ["llvm:mlir/lib/Dialect/Quant/IR/QuantOps.cpp"],
  examples: examplePair(castFrom, "f16", "f32"),
  checks: { "quant.qcast": castsExpressedType, "quant.dcast": castsExpressedType, "quant.scast": castsStorageWidth },
});
