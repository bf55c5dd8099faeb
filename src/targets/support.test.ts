import { expect, test } from "vitest";
import { remedyOn } from "./choices.ts";
import { findElementType } from "./element-types.ts";
import { outcomeOn } from "./support.ts";
import { KERNEL_TARGETS, targetTable } from "./target-table.ts";

const choice = (values) => new Map(Object.entries(values).map(([name, value]) => [name, [value]]));

test.each([
  ["a kernel", "cpu", "tf.Cholesky", { T: "f64" }, "works"],
  ["no kernel for the type", "cpu", "tf.Cholesky", { T: "f16" }, "fails"],
  ["a kernel that only raises an error", "cpu", "tf.Where", { T: "f16" }, "fails"],
  ["a constrained attribute that is not known", "cpu", "tf.Cholesky", {}, "unknown"],
  ["an op of no table", "cpu", "tf.toString", { T: "f32" }, "unknown"],
  ["a type that the backend lacks", "tpu", "tf.Neg", { T: "complex<f64>" }, "fails"],
  ["an op that only a TPU has", "tpu", "tf.CrossReplicaSum", { T: "f32" }, "works"],
  ["the same op elsewhere", "xla", "tf.CrossReplicaSum", { T: "f32" }, "fails"],
  ["a Flex op", "tflite", "tf.Tanh", { T: "f16" }, "flex"],
  ["an op that no pass rewrites, on the Flex list", "tflite", "tf.DecodeJpeg", {}, "flex"],
  ["the same, off that list", "tflite", "tf.ScaleAndTranslate", { T: "f32" }, "fails"],
  ["an op that a pass rewrites, and no trial measured", "tflite", "tf.XlaCallModule", {}, "unknown"],
  ["a correction for these types", "tflite", "tf.XlaDynamicUpdateSlice", { T: "f32" }, "works"],
  ["a correction for other types", "tflite", "tf.XlaDynamicUpdateSlice", { T: "f64" }, "unknown"],
  ["a pair that was never tried", "tflite", "tf.Reshape", { T: "f8E5M2", Tshape: "i32" }, "unknown"],
  ["a flag that trials go by", "tflite", "tf.FusedBatchNormV3", { T: "f32", U: "f32", is_training: "false" }, "works"],
])("%s", (_, target, op, values, outcome) => {
  expect(outcomeOn(target, op, choice(values))).toBe(outcome);
});

test("a remedy changes the data's type rather than the index's", () => {
  const remedy = remedyOn("tflite", "tf.Sum", choice({ T: "f64", Tidx: "i32" }));
  expect(remedy).toEqual({ attribute: "T", types: ["f32", "i32", "i64"] });
});

test("there is no remedy for an op that converts in no type", () => {
  expect(remedyOn("tflite", "tf.Cholesky", choice({ T: "f32" }))).toBeUndefined();
});

test.each(KERNEL_TARGETS)("the %s table spells types as MLIR does, and refers only to its own sets", (target) => {
  const { typeSets, ops } = targetTable(target);
  expect(typeSets.flat().filter((type) => findElementType(type)?.mlir !== type)).toEqual([]);
  const indices = Object.values(ops).flatMap(({ kernels = [] }) => kernels.flatMap(Object.values));
  expect(indices.filter((index) => !typeSets[index])).toEqual([]);
});
