// The curated tables name ops, operands and attributes. The imported op tables say whether those exist.
import { expect, test } from "vitest";
import { builtinDialects } from "../../../dialects/dialects.ts";
import { readTable } from "../../../tables/read-table.ts";

const tensorflow = readTable("curated/tf-quantization");
const tflite = readTable("curated/tflite-quantization");

const operandNames = (op) => builtinDialects.op(op).operands.map(({ name }) => name);
const attributeNames = (op) => builtinDialects.op(op).attributes.map(({ name }) => name);

test.each(Object.entries(tensorflow.uniform.ops))("%s lists every pair of scales and zero points", (op, tensors) => {
  const names = operandNames(op);
  expect(tensors.map(({ prefix }) => `${prefix}scales`)).toEqual(names.filter((name) => name.endsWith("scales")));
  for (const { prefix, scales } of tensors) {
    expect(names.slice(scales, scales + 2)).toEqual([`${prefix}scales`, `${prefix}zero_points`]);
    expect(attributeNames(op)).toContain(`${prefix}quantization_axis`);
  }
});

test.each(Object.entries(tensorflow.ranged.ops))("%s has its limits where the table says", (op, facts) => {
  const { limits, defaults, hasAxis = false, rangeGiven } = facts;
  expect(defaults ? attributeNames(op).slice(0, 2) : operandNames(op).slice(1, 3)).toEqual(limits);
  expect(attributeNames(op).includes("axis")).toBe(hasAxis);
  expect(attributeNames(op).includes("range_given")).toBe(rangeGiven !== undefined);
});

test.each(Object.entries(tflite.weighted))("%s has its input, weights and bias where the table says", (op, facts) => {
  const { input, weights, bias } = facts.operands;
  expect([input, weights, bias].map((at) => operandNames(op)[at]).join()).toMatch(/^input,(filter|weights),bias$/);
});

test("the TFLite table names only ops with the traits that it refines", () => {
  const without = (trait, ops) => ops.filter((op) => !builtinDialects.op(op)?.traits.includes(trait));
  const { rescalesUint8, movesAxis } = tflite.sameScaleExceptions;
  expect(without("SameScalesOpInterface", [...rescalesUint8, ...movesAxis])).toEqual([]);
  expect(without("FixedOutputRangeInterface", Object.keys(tflite.fixedOutputs.ops))).toEqual([]);
  expect(tflite.symmetricInt16.ops.filter((op) => !builtinDialects.op(op))).toEqual([]);
});
