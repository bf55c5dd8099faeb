import { dialectOf } from "../../../ast/navigation.ts";
import { isCollective } from "../../../dialects/op-families.ts";
import type { OpFacts } from "../../../dialects/table.ts";
import { exampleOf } from "../../example.ts";
import { checkRelations } from "./relations.ts";
import { checkSlotTypes as check } from "./slot-type-faults.ts";
import { type Check, tableRule } from "./table-rule.ts";

const unary = (op: string, type: string, attributes?: string) => exampleOf(op, [type], type, attributes);
const allReduce = (element: string) =>
  unary("tf.NcclAllReduce", `tensor<4x${element}>`, 'reduction = "sum", num_devices = 2, shared_name = "grads"');
const dequantize = (operand: string) => exampleOf("stablehlo.uniform_dequantize", [operand], "tensor<2xf32>");

/** A definition may ask for a rank in the type of a slot, or in a predicate of the op. */
const checkRanks: Check = (scope, dialects) => {
  const faults = check(scope, dialects);
  return faults.length > 0 ? faults : checkRelations(scope, dialects);
};

// TensorFlow's and TFLite's own definitions put no limit on the parameters of a quantized type.
const mayLimitParameters = (_: OpFacts, name: string): boolean => !dialectOf(name).startsWith("tf");

export const slotTypeRules = [
  tableRule(
    {
      id: "op/element-type",
      summary: "Each operand and result must have an element type that the op's definition allows.",
      why: "The verifier rejects the op. A cast to lower precision often reaches an op that was never defined for it.",
      examples: { failing: unary("tf.Cholesky", "tensor<4x4xbf16>"), passing: unary("tf.Cholesky", "tensor<4x4xf32>") },
    },
    { check },
  ),
  tableRule(
    {
      id: "all-reduce/element-type",
      summary: "A collective op must exchange values of an element type that its definition allows.",
      why: "The verifier rejects the op. The lists differ from one collective to the next: NcclAllReduce and CollectiveGatherV2 take no bf16, and XlaAllReduce no f64.",
      examples: { failing: allReduce("bf16"), passing: allReduce("f32") },
    },
    { check, selects: (_, name) => isCollective(name) },
  ),
  tableRule(
    {
      id: "quant/element-type",
      summary:
        "A quantization op must get the element types that it is defined for, and a quantized type may stand only where an op allows it.",
      why: "The verifier rejects the op. Plain integers are no quantized type, since they carry no scale, and most ops that compute take quantized values only per tensor, or not at all.",
      examples: {
        failing: dequantize("tensor<2xi8>"),
        passing: dequantize("tensor<2x!quant.uniform<i8:f32, 0.5>>"),
      },
    },
    { check },
  ),
  tableRule(
    {
      id: "op/type-kind",
      summary:
        "Each operand and result must be the kind of type that the op's definition allows: a tensor, a token, a tuple.",
      why: "The verifier rejects the op. A scalar must be written as a tensor of rank 0.",
      examples: { failing: unary("tf.Neg", "f32"), passing: unary("tf.Neg", "tensor<f32>") },
    },
    { check },
  ),
  tableRule(
    {
      id: "op/rank",
      summary: "An operand or result must have the rank, or the static shape, that the op's definition asks for.",
      why: "The verifier rejects the op. A tensor of one element is no scalar unless its rank is 0.",
      examples: {
        failing: exampleOf("stablehlo.iota", [], "tensor<?xi32>", "iota_dimension = 0"),
        passing: exampleOf("stablehlo.iota", [], "tensor<4xi32>", "iota_dimension = 0"),
      },
    },
    { check: checkRanks },
  ),
  tableRule(
    {
      id: "quant/hlo-zero-point",
      summary: "On a StableHLO op, every zero point of a quantized type must lie in its storage range.",
      why: "StableHLO's verifier rejects the op, though the type itself parses: the real value 0 could not be stored.",
      examples: {
        failing: dequantize("tensor<2x!quant.uniform<i8:f32, 0.5:128>>"),
        passing: dequantize("tensor<2x!quant.uniform<u8:f32, 0.5:128>>"),
      },
    },
    { check, selects: mayLimitParameters },
  ),
  tableRule(
    {
      id: "quant/hlo-axis",
      summary: "On a StableHLO op, a per-axis type must name an axis of its tensor, and have one scale for each slice.",
      why: "StableHLO's verifier rejects the op. It often follows a transpose or a reshape that left the type as it was.",
      examples: {
        failing: dequantize("tensor<2x!quant.uniform<i8:f32:0, {0.5, 0.25, 0.125}>>"),
        passing: dequantize("tensor<2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>"),
      },
    },
    { check, selects: mayLimitParameters },
  ),
];
