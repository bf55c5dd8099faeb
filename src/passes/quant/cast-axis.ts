import { forOps } from "../checks/combine.ts";
import { castSides } from "../checks/quant/casts.ts";
import { quantized } from "../checks/quant/examples.ts";
import { shapeMisfit } from "../checks/quant/scale-shape.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const castAlong = (axis: string) =>
  exampleOf("quant.qcast", ["tensor<3x2xf32>"], quantized("3x2", "i8", `:${axis}, {0.1, 0.2}`));

export const castAxis = defineRule({
  id: "quant/cast-axis",
  severity: "error",
  stage: "verifier",
  summary: "The quantized side of a quant cast has one scale for each slice or block of its tensor.",
  why: "The cast must know which scale belongs to each element, so MLIR's verifier compares the axis and the number of scales with the shape.",
  references: ["llvm:mlir/lib/Dialect/Quant/IR/QuantOps.cpp"],
  examples: examplePair(castAlong, "0", "1"),
  checks: forOps(["quant.qcast", "quant.dcast", "quant.scast"], (op) => {
    const [at] = castSides(op);
    const misfit = shapeMisfit(at.type);
    return misfit && { at, message: `${at.name} of ${op.name} ${misfit.problem}`, help: misfit.help };
  }),
});
