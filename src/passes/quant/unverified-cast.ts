import { compatibleShapes } from "../../ast/type-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { forOps } from "../checks/combine.ts";
import { castsExpressedType, castsStorageWidth } from "../checks/quant/casts.ts";
import { quantized } from "../checks/quant/examples.ts";
import { conflict } from "../checks/requirement.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const castFrom = (float: string) => exampleOf("quantfork.qcast", [`tensor<4x${float}>`], quantized("4", "i8", "0.1"));

const keepsShape = (op: OpView) =>
  compatibleShapes(op.operand(0).shape, op.result().shape)
    ? undefined
    : conflict(op.result(), "must have the shape of", op.operand(0), "keep the shape, and reshape with a separate op");

export const unverifiedCast = defineRule({
  id: "quant/unverified-cast",
  severity: "warning",
  stage: "runtime",
  summary: "A quantfork or quantization cast keeps the shape, and matches the expressed type or the storage width.",
  why: "TensorFlow's two copies of the quant casts have no verifier. A mismatch passes silently, until a later pass replaces the cast with an op that checks it.",
  references: ["tensorflow:tensorflow/compiler/mlir/quantization/common/ir/QuantOps.cc"],
  examples: examplePair(castFrom, "f16", "f32"),
  checks: {
    ...forOps(["quantfork.qcast", "quantization.qcast"], [castsExpressedType, keepsShape]),
    ...forOps(["quantfork.dcast", "quantization.dcast"], [castsExpressedType, keepsShape]),
    ...forOps(["quantfork.scast", "quantization.scast"], [castsStorageWidth, keepsShape]),
  },
});
