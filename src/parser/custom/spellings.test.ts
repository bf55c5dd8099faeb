import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { builtinDialects, type Dialects } from "../../dialects/dialects.ts";
import { SourceText } from "../../source/source-text.ts";
import { outline } from "../../tools/testing/outline.ts";
import { parseModule } from "../parse-module.ts";

const parse = (text: string, dialects?: Dialects) => parseModule(new SourceText("test.mlir", text), { dialects });

const ARGUMENTS = "%x: tensor<4xf32>, %s: tensor<f32>, %i: tensor<i32>, %f: f32";
const parseBody = (body: string) => parse(`func.func @f(${ARGUMENTS}) {\n${body}\nfunc.return\n}`);
const messages = ({ findings }: ReturnType<typeof parse>) => findings.map(({ finding }) => finding.message);

const FOLDER = new URL("../../../fixtures/syntax/", import.meta.url);
const parseFixture = (name: string, dialects?: Dialects) =>
  parse(readFileSync(new URL(name, FOLDER), "utf8"), dialects);

describe("a custom spelling gives the tree of its generic twin", () => {
  test.each(readdirSync(FOLDER).filter((name) => name.endsWith(".generic.mlir")))("%s", (name) => {
    const generic = parseFixture(name);
    const custom = parseFixture(name.replace(".generic", ""));
    expect([...messages(custom), ...messages(generic)]).toEqual([]);
    expect(outline(custom.module)).toEqual(outline(generic.module));
  });
});

test("only the dialects that a file uses are asked for", () => {
  const asked = new Set<string | undefined>();
  const op: Dialects["op"] = (name) => {
    asked.add(name.split(".")[0]);
    return builtinDialects.op(name);
  };
  parseFixture("tf.mlir", { ...builtinDialects, op });
  expect([...asked].sort()).toEqual(["func", "tf", "tf_device", "tf_executor"]);
});

describe("what another release writes", () => {
  test.each([
    "%0 = stablehlo.add(%x, %s) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>",
    "%0 = mhlo.convert(%f) : (f32) -> i32",
    "%0 = stablehlo.compare #stablehlo<comparison_direction EQ>, %s, %s : (tensor<f32>, tensor<f32>) -> tensor<i1>",
    "tf_executor.graph {\n%0 = tf_executor.ControlTrigger\n%1, %2 = tf_executor.LoopCond %x, %0 : tensor<4xf32>\n}",
  ])("is read: %s", (body) => {
    expect(messages(parseBody(body))).toEqual([]);
  });

  test.each([
    "%0 = chlo.acos %x : tensor<4xf32>",
    "%0 = mhlo.compare %x, %x, direction = EQ : tensor<4xi1>",
    '%0 = sdy.reshard %x to <@mesh, [{"x"}]> : tensor<4xf32>',
    "%0 = arith.addf %f, %f to_nearest_even : f32",
  ])("is skipped: %s", (body) => {
    expect(parseBody(body).findings.map(({ finding }) => finding.rule)).toEqual(["syntax/unread-op"]);
  });
});

const REDUCE_TAIL = "across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>";
const convolution = (window: string) =>
  `%0 = stablehlo.convolution(%x, %x) dim_numbers = [b, f]x[i, o]->[b, f], window = {${window}} : () -> tensor<f32>`;

describe("a fault in a custom form gives one finding", () => {
  test.each([
    ["%0 = stablehlo.add %x %x : tensor<4xf32>", "expected ','"],
    ["%0 = stablehlo.abs %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>", "has 1 operand but 2 operand types"],
    ["%0 = stablehlo.abs %x : (tensor<4xf32>) -> ()", "has one result, but its type lists 0"],
    ["%0 = stablehlo.tuple %x, %s : tuple<tensor<4xf32>>", "has 2 values but 1 type"],
    ["%0 = stablehlo.tuple %x : tensor<4xf32>", "must be a tuple"],
    ["%0 = stablehlo.complex %x, %x : tensor<4xf32>", "must be a tensor of complex numbers"],
    ["%0 = stablehlo.select %x, %x, %x : tensor<4xf32>", "a function type, or two types"],
    ["%0 = stablehlo.compare LESS, %s, %s : (tensor<f32>, tensor<f32>) -> tensor<i1>", "one of EQ, NE, GE, GT, LE, LT"],
    ["%0 = stablehlo.reduce_precision %x, format = f16 : tensor<4xf32>", "such as e5m10"],
    ["%0 = stablehlo.constant 1.0 : f32", "must be a tensor"],
    [`%0 = stablehlo.reduce(%x init: %s) applies stablehlo.subtract ${REDUCE_TAIL}`, "commutative binary op"],
    [convolution("strides = []"), "but not strides"],
    [convolution("pad = [], pad = []"), "already has a pad"],
    [convolution("").replace("[i, o]", "[i, i]"), "must hold each of i, o once"],
    [convolution("pad = [[1, 2, 3]]"), "is a pair"],
    ["%0:3 = tf_executor.Switch %x : tensor<4xf32>", "needs at least 2 operands"],
    ["%0 = tf_executor._SwitchN %x, %i of 0 : tensor<4xf32>", "positive number of outputs"],
    ["tf_executor.graph {\ntf_executor.yield\n}", "must end in tf_executor.fetch"],
    ["tf_device.replicate {n = 1 : i32} {\n}", "n of at least 2"],
    ["tf_device.replicate([%x] as %a: tensor<4xf32>) {n = 2 : i32} {\n}", "lists 1 value for %a, but n is 2"],
    ["%0 = tfl.add %x, %x", "expected ':'"],
    ["%0 = arith.addf %f %f : f32", "expected ','"],
    ["%0 = arith.select %f, %f : f32", "has 2 operands but 3 operand types"],
  ])("%s", (body, words) => {
    expect(messages(parseBody(body))).toEqual([expect.stringContaining(words)]);
  });
});

describe("the body of a well-known attribute", () => {
  const withAttribute = (attribute: string) => messages(parse(`module attributes {test.it = ${attribute}} {\n}`));

  test.each([
    "#stablehlo.dot<>",
    "#stablehlo.gather<\n  offset_dims = [1, 2], // kept\n  index_vector_dim = -1,\n>",
    "#stablehlo.conv<[f, 1, 0, b] x [o, i, 0, 1] -> [b, 0, 1, f]>",
    "#stablehlo.conv<raw input_batch_dimension = 0>",
    '#tf_type.func<@"a, b"::@c, {n = 1 : i32}>',
    '#tf_type.func<"", {}>',
    "#tf_type.shape<0x?x3>",
    "#tf_type.shape<>",
    '#tf_type.placeholder<"T">',
  ])("may be %s", (attribute) => {
    expect(withAttribute(attribute)).toEqual([]);
  });

  test.each([
    ["#stablehlo.scatter<index_vector_dim = 0, index_vector_dim = 1>", "sets index_vector_dim twice"],
    ["#stablehlo.gather<offset_dims = [1] index_vector_dim = 1>", "with commas between them"],
    ["#stablehlo.conv<[b, 1, f]x[0, i, o]->[b, 0, f]>", "must hold each of b, f, 0 once"],
    ["#stablehlo.conv<[b, f]x[i, o]>", "must be written like"],
    ["#tf_type.func<@body>", "expected ','"],
    ["#tf_type.func<@body, 1>", "lacks its dictionary"],
    ["#tf_type.shape<2, 3>", "must be written like <2x?x3>"],
    ["#tf_type.placeholder<T>", "expected a string"],
  ])("may not be %s", (attribute, words) => {
    expect(withAttribute(attribute)).toEqual([expect.stringContaining(words)]);
  });
});
