import type { Type } from "../../ast/types.ts";
import { compatibleElementsForHlo } from "../../dialects/hlo-compatibility.ts";
import { forOps, when } from "../checks/combine.ts";
import { constraints } from "../checks/hlo/constraints.ts";
import { elementIs, sameButForPrecision, sameElement, unquantized } from "../checks/hlo/element-types.ts";
import { enumIs } from "../checks/hlo/inputs.ts";
import { unmet } from "../checks/requirement.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const isFloat = ({ kind }: Type) => kind === "float";
const isComplex = ({ kind }: Type) => kind === "complex";
const isF32OrF64 = ({ text }: Type) => text === "f32" || text === "f64";

const fftOperand = [
  when(enumIs("fft_type", "RFFT"), elementIs("operand", "f32 or f64", isF32OrF64, "for RFFT")),
  when(
    enumIs("fft_type", "FFT", "IFFT", "IRFFT"),
    elementIs("operand", "complex", isComplex, "for FFT, IFFT and IRFFT"),
  ),
];

const dynamicRoot: Check = (op) => {
  const count = op.operands.length - 1;
  const root = op.operand(count);
  if (!op.attribute("has_dynamic_root").exists || !root.element) return undefined;
  const isI32 = root.element.kind === "integer" && root.element.width === 32;
  if (isI32 && (!root.shape || root.shape.join() === `${count}`)) return undefined;
  const help = "end the operands with one i32 root index for each of the others, or drop has_dynamic_root";
  return unmet(root, `must be tensor<${count}xi32> with has_dynamic_root`, help);
};

const addBias = (bias: string) => exampleOf("stablehlo.add", ["tensor<4xf32>", `tensor<4x${bias}>`], "tensor<4xf32>");

export const stablehloOperandType = defineRule({
  id: "op/stablehlo-operand-type",
  severity: "error",
  stage: "verifier",
  summary: "The element types of a StableHLO op's operands must agree with each other and with its attributes.",
  why: "StableHLO never converts an operand by itself: an f32 value cannot be added to a bf16 one, and an FFT takes only the types of its direction. The verifier rejects the module.",
  references: ["stablehlo:stablehlo/dialect/TypeInference.cpp"],
  examples: examplePair(addBias, "bf16", "f32"),
  checks: {
    ...forOps(
      ["stablehlo.add", "mhlo.add"],
      constraints({ C1: when(unquantized("lhs", "rhs", "results"), sameElement(["lhs", "rhs", "results"])) }),
    ),
    "stablehlo.collective_broadcast": constraints({ C4: dynamicRoot }),
    "stablehlo.collective_reduce": dynamicRoot,
    // MHLO's convolutions may mix element types.
    ...forOps(
      ["stablehlo.convolution", "stablehlo.dynamic_conv"],
      constraints({ C27: when(unquantized("lhs", "rhs"), sameElement(["lhs", "rhs"])) }),
    ),
    ...forOps(["stablehlo.dynamic_slice", "mhlo.dynamic_slice"], constraints({ C3: sameElement(["start_indices"]) })),
    ...forOps(
      ["stablehlo.dynamic_update_slice", "mhlo.dynamic_update_slice"],
      constraints({ C5: sameElement(["start_indices"]) }),
    ),
    ...forOps(["stablehlo.fft", "mhlo.fft"], constraints({ C2: fftOperand })),
    ...forOps(
      ["stablehlo.rng", "mhlo.rng"],
      constraints({ C2: when(enumIs("rng_distribution", "NORMAL"), elementIs("a", "a float", isFloat, "for NORMAL")) }),
    ),
    ...forOps(["stablehlo.select", "mhlo.select"], constraints({ C2: sameElement(["on_true", "on_false"]) })),
    ...forOps(
      ["stablehlo.select_and_scatter", "mhlo.select_and_scatter"],
      constraints({ C1: sameElement(["operand", "source"], sameButForPrecision) }),
    ),
    ...forOps(
      [
        "chlo.broadcast_and",
        "chlo.broadcast_or",
        "chlo.broadcast_xor",
        "chlo.broadcast_compare",
        "chlo.broadcast_complex",
      ],
      sameElement(["lhs", "rhs"], compatibleElementsForHlo),
    ),
    "chlo.broadcast_select": sameElement(["on_true", "on_false"]),
  },
});
