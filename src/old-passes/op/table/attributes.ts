import { isCollective, isQuantizationOp } from "../../../dialects/op-families.ts";
import { exampleOf } from "../../example.ts";
import { checkAttributes as check } from "./attribute-faults.ts";
import { tableRule } from "./table-rule.ts";

const IMAGE = "tensor<1x8x8x3xf32>";
const T = "tensor<4xf32>";

const pool = (attributes: string) =>
  exampleOf("tf.MaxPool", [IMAGE], IMAGE, `ksize = [1, 2, 2, 1], strides = [1, 1, 1, 1]${attributes}`);
const allReduce = (reduction: string) =>
  exampleOf("tf.NcclAllReduce", [T], T, `reduction = "${reduction}", num_devices = 2, shared_name = "grads"`);
const dequantize = (mode: string) =>
  exampleOf("tf.Dequantize", ["tensor<4x!tf_type.qint8>", "tensor<f32>", "tensor<f32>"], T, `mode = "${mode}"`);

export const attributeRules = [
  tableRule(
    {
      id: "op/missing-attribute",
      summary: "An op must have every attribute that its definition gives no default for.",
      why: "The verifier rejects the op.",
      examples: { failing: pool(""), passing: pool(', padding = "SAME"') },
    },
    { check, selects: (facts) => facts.attributes.some((slot) => !slot.optional) },
  ),
  tableRule(
    {
      id: "op/attribute",
      summary: "An attribute must be of the kind, the type and the values that the op's definition allows.",
      why: "The verifier rejects the op. A number with no type is an i64 or an f64, and enum values are case-sensitive.",
      examples: { failing: pool(', padding = "same"'), passing: pool(', padding = "SAME"') },
    },
    { check, selects: (facts) => facts.attributes.length > 0 },
  ),
  tableRule(
    {
      id: "all-reduce/attribute",
      summary: "The attributes of a collective op, such as its reduction, must have values that its definition allows.",
      why: 'The verifier rejects the op. Collectives spell their reductions differently: "Add" in CollectiveReduceV2 is "sum" in NcclAllReduce.',
      examples: { failing: allReduce("Add"), passing: allReduce("sum") },
    },
    { check, selects: (_, name) => isCollective(name) },
  ),
  tableRule(
    {
      id: "quant/attribute",
      summary: "The attributes of a quantization op, such as its mode, must have values that its definition allows.",
      why: "The verifier rejects the op.",
      examples: { failing: dequantize("SYMMETRIC"), passing: dequantize("SCALED") },
    },
    { check, selects: (_, name) => isQuantizationOp(name) },
  ),
];
