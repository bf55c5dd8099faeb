import { showType } from "../../../../ast/type-queries.ts";
import type { Type } from "../../../../ast/types.ts";
import { compatibleElementsForHlo } from "../../../../dialects/hlo-compatibility.ts";
import { examplePair, inFunction } from "../../../example.ts";
import { elementIs, sameButForPrecision, sameElement, unquantized } from "../checks/element-types.ts";
import { type HloOp, known } from "../hlo-op.ts";
import { type Check, defineHloRule, when } from "../hlo-rule.ts";

const isFloat = (element: Type) => element.kind === "float";
const isComplex = (element: Type) => element.kind === "complex";
const isRealFft = (op: HloOp) => op.word("fft_type") === "RFFT";

const dynamicRoot: Check = (op) => {
  if (!op.has("has_dynamic_root")) return undefined;
  const root = known(op.items("operands").at(-1));
  const count = op.items("data").length;
  if (root.element.kind === "integer" && root.element.width === 32 && root.shape.join() === `${count}`)
    return undefined;
  return {
    message: `the last operand of ${op.name} is ${showType(root.type)}, but has_dynamic_root makes it tensor<${count}xi32>`,
    at: root.place,
    help: "end the operands with one i32 root index for each of the others, or drop has_dynamic_root",
  };
};

export const operandType = defineHloRule({
  id: "op/stablehlo-operand-type",
  summary: "The operands of a StableHLO op must have the element types that the op asks of them together.",
  why:
    "StableHLO never converts an operand by itself: an f32 value cannot be added to a bf16 one, and an FFT takes only " +
    "the types of its direction. The verifier rejects the module.",
  examples: examplePair(
    (bias) =>
      inFunction(
        `%x: tensor<4xf32>, %bias: tensor<4x${bias}>`,
        `%0 = "stablehlo.add"(%x, %bias) : (tensor<4xf32>, tensor<4x${bias}>) -> tensor<4xf32>`,
      ),
    "bf16",
    "f32",
  ),
  local: true,
  constraints: () => ({
    add: { C1: when(unquantized("lhs", "rhs", "results"), sameElement(["lhs", "rhs", "results"])) },
    collective_broadcast: { C4: dynamicRoot },
    collective_reduce: { unnumbered: dynamicRoot },
    "convolution|dynamic_conv": { C27: when(unquantized("lhs", "rhs"), sameElement(["lhs", "rhs"])) },
    dynamic_slice: { C3: sameElement(["start_indices"]) },
    dynamic_update_slice: { C5: sameElement(["start_indices"]) },
    fft: {
      C2: [
        when(
          isRealFft,
          elementIs("operand", "f32 or f64", ({ text }) => text === "f32" || text === "f64", "for RFFT"),
        ),
        when((op) => !isRealFft(op), elementIs("operand", "complex", isComplex, "for FFT, IFFT and IRFFT")),
      ],
    },
    rng: {
      C2: when((op) => op.word("rng_distribution") === "NORMAL", elementIs("a", "a float", isFloat, "for NORMAL")),
    },
    select: { C2: sameElement(["on_true", "on_false"]) },
    select_and_scatter: { C1: sameElement(["operand", "source"], sameButForPrecision) },
    "chlo.broadcast_and|chlo.broadcast_or|chlo.broadcast_xor|chlo.broadcast_compare|chlo.broadcast_complex": {
      unnumbered: sameElement(["lhs", "rhs"], compatibleElementsForHlo),
    },
    "chlo.broadcast_select": { unnumbered: sameElement(["on_true", "on_false"]) },
    "mhlo.convolution|mhlo.dynamic_conv": {},
  }),
});
