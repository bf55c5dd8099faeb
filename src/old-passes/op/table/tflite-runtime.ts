// TFLite's second level: the verifier takes any tensor, and `-tfl-runtime-verify` holds each op to what has a kernel.

import { isFromFlatbuffer } from "../../../analysis/flatbuffer.ts";
import { CONSTANTS } from "../../../analysis/op-classes.ts";
import { definingOp } from "../../../ast/navigation.ts";
import type { Operation } from "../../../ast/operation.ts";
import { quantizedElementOf, storageName } from "../../../ast/type-queries.ts";
import type { Scope } from "../../../dialects/evaluate-relation.ts";
import type { OpFacts } from "../../../dialects/table.ts";
import { exampleOf } from "../../example.ts";
import { oncePerOp } from "../once-per-op.ts";
import { relationFaults } from "./relation-faults.ts";
import { mostTellingFault } from "./relations.ts";
import { checkRuntimeSlotTypes } from "./slot-type-faults.ts";
import { type Check, tableRule } from "./table-rule.ts";

const check = oncePerOp((scope: Scope, dialects) => {
  const typeFaults = checkRuntimeSlotTypes(scope, dialects);
  const faults =
    typeFaults.length > 0 ? typeFaults : mostTellingFault(relationFaults(scope, scope.facts.runtimeRelations));
  return faults.map((fault) => ({
    ...fault,
    rule: fault.rule
      .replace(/^\w+\/same-type$/, "op/tflite-same-type")
      .replace(/^op\/(shape|rank)$/, "op/tflite-shape"),
    notes: ["the plain verifier accepts this, but the converter's run-time check does not"],
  }));
});

/** Midway through a conversion a bias is a constant that is quantized and dequantized. Both ops are folded later. */
function isPendingBias(op: Operation): boolean {
  const quantize = op.name === "tfl.dequantize" ? definingOp(op.operands[0]) : op;
  if (quantize?.name !== "tfl.quantize" || !CONSTANTS.has(definingOp(quantize.operands[0])?.name ?? "")) return false;
  return quantize.results.every(({ type }) => quantizedElementOf(type)?.storage?.width === 32);
}

/** The kernel has these, for models whose inputs or outputs are int32 (kernels/quantize.cc). */
const INT32_REQUANTIZATIONS = ["i16 i32", "i32 i16", "i32 i8"];

function requantizesInt32({ name, operands, results }: Operation): boolean {
  const storages = [...operands, ...results].map(({ type }) => quantizedElementOf(type)?.storage);
  return (
    name === "tfl.quantize" &&
    INT32_REQUANTIZATIONS.includes(storages.map((each) => each && storageName(each)).join(" "))
  );
}

/** The int16 quantizer rewrites a finished .tflite file, and uses kernels that the converter's lists lack. */
const checkQuantized: Check = (scope, dialects) =>
  check(scope, dialects).filter((fault) => {
    const { op } = scope;
    if (isPendingBias(op) || (requantizesInt32(op) && isFromFlatbuffer(op))) return false;
    const part = "part" in fault ? fault.part : undefined;
    const value = part && ("operand" in part ? op.operands[part.operand] : "result" in part && op.results[part.result]);
    return !(value && quantizedElementOf(value.type)?.storage?.width === 16 && isFromFlatbuffer(op));
  });

const selects = ({ operands, results, runtimeRelations }: OpFacts): boolean =>
  runtimeRelations.length > 0 || [...operands, ...results].some((slot) => slot.runtimeType);

const level = { verifier: "tflite", runtime: true } as const;
const unary = (op: string, element: string) => exampleOf(op, [`tensor<4x${element}>`], `tensor<4x${element}>`);
const add = (rhs: string) =>
  exampleOf("tfl.add", ["tensor<4xf32>", rhs], "tensor<4xf32>", 'fused_activation_function = "NONE"');
const power = (exponent: string) => exampleOf("tfl.pow", ["tensor<2x2x2x2x2xf32>", exponent], "tensor<2x2x2x2x2xf32>");

export const tfliteRuntimeRules = [
  tableRule(
    {
      id: "op/tflite-element-type",
      ...level,
      summary: "Each operand and result of a tfl op must have an element type that TFLite has a kernel for.",
      why: "The plain verifier takes any tensor. The converter's last check, `-tfl-runtime-verify`, rejects the op, and no model is written.",
      examples: { failing: unary("tfl.sqrt", "bf16"), passing: unary("tfl.sqrt", "f32") },
    },
    { check, selects },
  ),
  tableRule(
    {
      id: "quant/tflite-element-type",
      ...level,
      summary: "A tfl op may take a quantized type only where TFLite has a quantized kernel of that width.",
      why: "The converter's last check, `-tfl-runtime-verify`, rejects the op. An op with no such kernel must run in float, between a dequantize and a quantize.",
      examples: {
        failing: unary("tfl.floor", "!quant.uniform<i8:f32, 0.5>"),
        passing: unary("tfl.abs", "!quant.uniform<i8:f32, 0.5>"),
      },
    },
    { check: checkQuantized, selects, structural: true },
  ),
  tableRule(
    {
      id: "op/tflite-same-type",
      ...level,
      summary: "The operands of a binary tfl op must have one element type, or be quantized with one storage width.",
      why: "The converter's last check, `-tfl-runtime-verify`, rejects the op: each kernel is written for one type.",
      examples: { failing: add("tensor<4xi32>"), passing: add("tensor<4xf32>") },
    },
    { check, selects },
  ),
  tableRule(
    {
      id: "op/tflite-shape",
      ...level,
      summary: "The operands of a tfl op must stay within the ranks that its kernel can broadcast.",
      why: "The converter's last check, `-tfl-runtime-verify`, rejects the op: the kernels broadcast only up to a fixed rank.",
      examples: { failing: power("tensor<1xf32>"), passing: power("tensor<2x2x2x2x2xf32>") },
    },
    // Whether dynamic shapes pass depends on where they come from.
    { check, selects, structural: true },
  ),
];
