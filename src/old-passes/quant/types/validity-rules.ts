import { examplePair } from "../../example.ts";
import { defineRule, type Rule } from "../../rule.ts";
import { type TypeFault, typeFault } from "./validity.ts";

const declaration = (type: string) => `func.func private @consume(tensor<4x!quant.${type}>)`;

function validityRule(kind: TypeFault["kind"], about: Pick<Rule, "id" | "summary" | "why" | "examples">): Rule {
  return {
    ...about,
    severity: "error",
    verifier: true,
    checkModule({ module, report }) {
      for (const { type, span } of module.quantizedTypes) {
        const fault = typeFault(type);
        if (fault?.kind === kind) report({ span, message: fault.message, help: fault.help });
      }
    },
  };
}

/** The parser makes its findings. */
const typeSyntax = defineRule({
  id: "quant/type-syntax",
  severity: "error",
  verifier: true,
  summary: "A quantized type must have an integer storage type, float literals as scales and integers as zero points.",
  why: "MLIR's parser rejects it: `1` is no scale, though `1.0` is. The type is unknown from then on, so its uses cause no other finding.",
  examples: {
    failing: "func.func private @load() -> tensor<4x!quant.uniform<i8:f32, 1:-128>>",
    passing: "func.func private @load() -> tensor<4x!quant.uniform<i8:f32, 1.0:-128>>",
  },
});

export const validityRules: readonly Rule[] = [
  typeSyntax,
  validityRule("storage", {
    id: "quant/storage-type",
    summary: "A quantized type stores integers of 1 to 32 bits, in a range that they can hold.",
    why: "MLIR refuses to parse any other. A narrowed range must lie inside the integer type's, with its minimum below its maximum.",
    examples: examplePair(declaration, "uniform<i8<0:255>:f32, 0.1>", "uniform<u8<0:255>:f32, 0.1>"),
  }),
  validityRule("expressed", {
    id: "quant/expressed-type",
    summary: "A quantized type stands for a float type.",
    why: "The expressed type is what dequantizing gives, and MLIR refuses to parse anything but a float there.",
    examples: examplePair(declaration, "uniform<i8:i32, 0.1>", "uniform<i8:f32, 0.1>"),
  }),
  validityRule("scale", {
    id: "quant/scale-range",
    summary: "A scale is positive and finite in the expressed type.",
    why: "MLIR refuses to parse a scale outside the expressed type's positive range, which for f16 is 5.96e-8 to 65504. A zero or infinite scale usually comes from a tensor that was constant, or overflowed, in calibration.",
    examples: examplePair(declaration, "uniform<i8:f16, 2.0e-8>", "uniform<i8:f32, 2.0e-8>"),
  }),
  validityRule("axis", {
    id: "quant/type-axis",
    summary: "A quantized axis is not negative, and a block size is positive.",
    why: "MLIR refuses to parse either. Unlike the axes of most ops, a type's axis cannot count from the back.",
    examples: examplePair(
      declaration,
      "uniform<i8:f32:-1, {0.1, 0.2, 0.3, 0.4}>",
      "uniform<i8:f32:0, {0.1, 0.2, 0.3, 0.4}>",
    ),
  }),
  validityRule("calibration", {
    id: "quant/calibrated-range",
    summary: "A calibrated range has its minimum below its maximum.",
    why: "No scale can be derived from an empty range, and MLIR refuses to parse one.",
    examples: examplePair(declaration, "calibrated<f32<6.0:0.0>>", "calibrated<f32<0.0:6.0>>"),
  }),
];
