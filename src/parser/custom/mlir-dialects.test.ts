import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { lintText } from "../../api/index.ts";
import { parentOp } from "../../ast/navigation.ts";
import { SourceText } from "../../source/source-text.ts";
import { parseModule } from "../parse-module.ts";

const fixture = (name: string) =>
  readFileSync(new URL(`../../../fixtures/syntax/mlir-dialects/${name}.mlir`, import.meta.url), "utf8");

/** The custom form of a named linalg op leaves its body out, and a few results have no type that we can infer. */
function signatures(text: string): string[] {
  const { module, findings } = parseModule(new SourceText("test.mlir", text));
  expect(findings.map(({ finding }) => finding.message)).toEqual([]);
  const isImplied = (op) => /^linalg\.(?!generic|map|reduce)/.test(parentOp(op)?.name ?? "");
  const types = (values) => values.map(({ type }) => type.text).join(", ");
  const results = (op) => (/dealloc$|distinct_objects$/.test(op.name) ? "" : types(op.results));
  return module.ops
    .filter((op) => op.name !== "builtin.module" && !isImplied(op))
    .map((op) => `${op.name}(${types(op.operands)}) -> (${results(op)})`)
    .sort();
}

test("the custom forms give the ops and types that mlir-opt prints in generic form", () => {
  expect(signatures(fixture("custom"))).toEqual(signatures(fixture("generic")));
});

const check = (text: string) => {
  const { diagnostics, coverage } = lintText(text, { preset: "verifier" });
  return { found: diagnostics.filter(({ severity }) => severity !== "note"), unchecked: coverage.uncheckedOps };
};

test.each(["custom", "generic"])("the %s forms are legal, and all but two ops are in a table", (name) => {
  expect(check(fixture(name))).toEqual({ found: [], unchecked: { "affine.dma_start": 1, "affine.dma_wait": 1 } });
});

const inFunction = (body: string) =>
  `func.func @f(%t: tensor<2x4xf32>, %r: tensor<4xf32>, %v: vector<4xf32>, %i: index,
    %s: tensor<f32>, %iv: vector<4xindex>, %m: memref<4xf32>, %tiles: memref<2x2xf32>) {\n${body}\nreturn\n}`;

describe("what another release writes is counted, and is no error", () => {
  test.each([
    ["memref.alloc", "%0 = memref.alloc() alignment = 64 : memref<4xf32>"],
    ["tensor.dim", "%0 = tensor.dim %t, %i : tensor<2x4xf32> hint(4)"],
    ["tensor.dim", "%0 = tensor.dim %t, %i : tensor<2x4xf32>\n  hint(4)"],
    ["vector.extract", "%0 = vector.extract %v[0] : vector<4xf32>"],
    ["vector.reduction", "%0 = vector.reduction <maxf>, %v : vector<4xf32> into f32"],
    ["tosa.mul", "%0 = tosa.mul %r, %r {shift = 0 : i8} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>"],
    ["tosa.const", '%0 = "tosa.const"() {value = dense<1.0> : tensor<4xf32>} : () -> tensor<4xf32>'],
    ["tosa.reverse", "%0 = tosa.reverse %r {axis = 0 : i64} : (tensor<4xf32>) -> tensor<4xf32>"],
    ["tosa.add", "%0 = tosa.add %t, %r : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>"],
    ["tosa.tile", "%0 = tosa.tile %r, %r : (tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>"],
    ["tosa.int_div", "%0 = tosa.int_div %r, %r : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>"],
    ["tosa.reduce_sum", "%0 = tosa.reduce_sum %s {axis = 0 : i32} : (tensor<f32>) -> tensor<f32>"],
    ["tosa.cast", "%0 = tosa.cast %s : (tensor<f32>) -> tensor<4xf16>"],
    ["tensor.dim", "%0 = tensor.dim %s, %i : tensor<f32>"],
    [
      "linalg.pack",
      "linalg.pack %m inner_dims_pos = [0] inner_tiles = [2] into %tiles : memref<4xf32> -> memref<2x2xf32>",
    ],
    ["affine.delinearize_index", "%0:2 = affine.delinearize_index %iv into (3, 5) : vector<4xindex>, vector<4xindex>"],
    [
      "affine.delinearize_index",
      '%0 = "affine.delinearize_index"(%iv) <{static_basis = array<i64: 3>}> : (vector<4xindex>) -> vector<4xindex>',
    ],
  ])("%s: %s", (name, body) => {
    expect(check(inFunction(body))).toEqual({ found: [], unchecked: { [name]: 1 } });
  });

  test.each([
    "%0 = ub.poison : vector<3x[2x4]xf32>",
    '%0 = chlo.broadcast_compare %r, %r {comparison_direction = "GT"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>',
  ])("an older spelling is read and checked: %s", (body) => {
    expect(check(inFunction(body))).toEqual({ found: [], unchecked: {} });
  });

  test("scf.parallel may end in scf.yield", () => {
    expect(check(inFunction("scf.parallel (%k) = (%i) to (%i) step (%i) {\nscf.yield\n}")).found).toEqual([]);
  });

  test("but no release has another type for the number in an attribute of memref", () => {
    const { found } = check(inFunction("%0 = memref.alloc() {alignment = 64 : i8} : memref<4xf32>"));
    expect(found.map(({ rule }) => rule)).toEqual(["op/attribute"]);
  });
});

describe("the ops inside an op of unknown syntax are checked", () => {
  const rulesIn = (body: string) => check(inFunction(body)).found.map(({ rule }) => rule);

  test.each([
    ["op/element-type", "toy.map (%x: i32) {\n%0 = math.exp %x : i32\n}"],
    ["op/element-type", "toy.map (%x: i32) { %0 = math.exp %x : i32 }"],
    ["ir/use-type", "toy.map (%x: f16) {\n%0 = arith.addf %x, %i : f16\n}"],
    ["ir/undefined-value", "toy.map (%x: f16) {\n%0 = arith.addf %x, %missing : f16\n}"],
  ])("%s: %s", (rule, body) => {
    expect(rulesIn(body)).toEqual([rule]);
  });

  test("but a name in the op's own text may be an argument that hides an outer value", () => {
    expect(rulesIn("toy.map (%i: f16) {\ntoy.scope {\n%0 = math.exp %i : f16\n}\n}")).toEqual([]);
  });
});

test("an op that names more results than any text could use is unread", () => {
  const { unchecked } = check(inFunction("%e:2000000000 = vector.to_elements %v : vector<4xf32>"));
  expect(unchecked).toEqual({ "vector.to_elements": 1 });
});
