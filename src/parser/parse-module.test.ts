import { expect, test } from "vitest";
import { elementValues } from "../ast/elements.ts";
import { SourceText } from "../source/source-text.ts";
import { OperationGrammar } from "./grammar/operation-grammar.ts";
import { parseModule } from "./parse-module.ts";

function parse(text, gaps) {
  const { module, findings } = parseModule(new SourceText("test.mlir", text, gaps));
  return { ...module, messages: findings.map(({ finding }) => finding.message) };
}

function attribute(text) {
  const { ops, messages } = parse(`"acme.op"() {value = ${text}} : () -> ()`);
  expect(messages).toEqual([]);
  return ops[0].attributes.get("value");
}

const type = (text) => attribute(text).type;

test("the grammar passes chevrotain's validation, which the product skips", () => {
  expect(() => new OperationGrammar(true)).not.toThrow();
});

test.each([
  ["tensor <4 x ? x f32>", "tensor<4x?xf32>"],
  ["tensor<0xbf16>", "tensor<0xbf16>"],
  ["tensor<*x!tf.resource<tensor<2xi32>>>", "tensor<*x!tf_type.resource<tensor<2xi32>>>"],
  ["tuple< i1 , tuple<> >", "tuple<i1, tuple<>>"],
  ["(i1) -> (f32)", "(i1) -> f32"],
  ["() -> ((i1) -> i1)", "() -> ((i1) -> i1)"],
  ["!quant.uniform<ui8<0:255>:f32, 5.0e-01:0>", "!quant.uniform<u8:f32, 0.5>"],
  ["!acme<list<i8>>", "!acme.list<i8>"],
])("%s is the type %s", (written, canonical) => {
  expect(type(written).text).toBe(canonical);
});

test("quantized and TensorFlow types are taken apart", () => {
  expect(type("!quant.uniform<i8<-127:127>:f16:3, {0.5:-1, 0.25}>")).toMatchObject({
    scheme: "per-axis",
    storage: { signed: true, width: 8, min: -127, max: 127 },
    expressed: { text: "f16" },
    axis: 3,
    scales: [0.5, 0.25],
    zeroPoints: [-1, 0],
  });
  expect(type("!tf_type.halfref")).toMatchObject({ kind: "tf-ref", referent: { text: "f16" } });
});

test("attributes have their values", () => {
  expect(attribute("-0x10 : i8")).toMatchObject({ kind: "integer", value: -16n });
  expect(attribute("0xFC00 : f16")).toMatchObject({ value: Number.NEGATIVE_INFINITY, hex: true });
  expect(attribute(String.raw`"a\22\C3\A9\\\n"`).value).toBe('a"é\\\n');
  expect(attribute('@outer::@"in ner"').path).toEqual(["outer", "in ner"]);
  expect(attribute("array<i64: 1, -2>").values).toEqual([1, -2]);
  expect(attribute("#stablehlo<precision HIGH>")).toEqual({
    kind: "dialect",
    name: "stablehlo.precision",
    body: "HIGH",
  });
  const values = (text) => elementValues(attribute(text)).map(({ value }) => value);
  expect(values("dense<[[200], [-1]]> : tensor<2x1xi8>")).toEqual([-56, -1]);
  expect(values('dense<"0x803F00C0"> : tensor<2xbf16>')).toEqual([1, -2]);
});

test("comments may stand inside a shape, a constant and a resource section", () => {
  expect(type("tensor< // batch\n4 // rows\nx f32>").text).toBe("tensor<4xf32>");
  const constant = attribute('dense<[ // 2 > "1 (\n7, // [3\n8]> : tensor<2xi32>');
  expect(elementValues(constant).map(({ value }) => value)).toEqual([7, 8]);
  expect(parse("{-# // }\n#-}").messages).toEqual([]);
});

test("a payload that was cut out while reading still has its size", () => {
  const text = '"acme.op"() {value = dense<"0x0000"> : tensor<4096xi8>} : () -> ()';
  const gapOf = (removed) => [{ offset: text.indexOf('">'), removed }];
  expect(parse(text, gapOf(8188)).messages).toEqual([]);
  expect(parse(text, gapOf(8186)).messages).toEqual([
    "the hex payload holds 4,095 bytes, but tensor<4096xi8> needs 4,096 bytes",
  ]);
});

test("constants whose payloads were cut out are alike only if their sizes are", () => {
  const text = ["AA", "BB", "CC"]
    .map((digits) => `"acme.op"() {value = dense<"0x${digits}"> : tensor<4096xi8>} : () -> ()\n`)
    .join("");
  const gaps = [...text.matchAll(/">/g)].map(({ index }, at) => ({ offset: index, removed: at < 2 ? 8190 : 8000 }));
  const { ops } = parse(text, gaps);
  expect(ops[1].attributes).toBe(ops[0].attributes);
  expect(ops.map(({ status }) => status)).toEqual(["read", "read", "faulty"]);
});

test("constants that differ only in a short payload each keep their own", () => {
  const line = (digits) => `"acme.op"() <{value = dense<"0x${digits}"> : tensor<2xi8>}> {tag} : () -> ()\n`;
  const { ops, messages } = parse(["0102", "0304", "050607", "0G08"].map(line).join(""));
  expect(ops.slice(0, 2).map(({ attributes }) => attributes.get("value").content.digits)).toEqual(["0102", "0304"]);
  expect(ops[1].attributes.has("tag")).toBe(true);
  expect(messages).toEqual([expect.stringContaining("holds 3 bytes"), expect.stringContaining("hex digits")]);
});

test("a function in custom form and in generic form give one tree", () => {
  const outline = ({ ops }) =>
    ops.map((op) => ({
      name: op.name,
      attributes: op.attributes,
      operands: op.operands.map((value) => [value.owner.kind, value.index, value.type.text]),
      results: op.results.map((value) => value.type.text),
    }));
  const custom = `module @m attributes {acme.v = 1} {
    func.func private @f(%x: i1 {acme.a} loc("x"), %y: f32) -> f32 attributes {inline} {
      %0 = call @f(%x, %y) {hot} : (i1, f32) -> f32
      return %0 : f32
    }
  }`;
  const generic = `"builtin.module"() <{sym_name = "m"}> ({
    "func.func"() <{arg_attrs = [{acme.a}, {}], function_type = (i1, f32) -> f32, sym_name = "f", sym_visibility = "private"}> ({
    ^bb0(%a: i1, %b: f32):
      %r = "func.call"(%a, %b) <{callee = @f}> {hot} : (i1, f32) -> f32
      "func.return"(%r) : (f32) -> ()
    }) {inline} : () -> ()
  }) {acme.v = 1} : () -> ()`;
  expect(outline(parse(custom))).toEqual(outline(parse(generic)));
  expect(parse(custom).ops).toHaveLength(4);
});

test("ops that end alike share their attributes, and ops that only start alike do not", () => {
  const line = (tail) => `"acme.op"() {a = 1} : () -> ${tail}\n`;
  const { ops, messages } = parse(
    line('i1 loc("a")') + line('i1 loc("b")') + line("i16") + line('i1 "acme.next"() : () -> ()'),
  );
  expect(messages).toEqual([]);
  expect(ops[1].attributes).toBe(ops[0].attributes);
  expect(ops.map((op) => [op.results[0]?.type.text, (op.location?.build?.() ?? op.location)?.name])).toEqual([
    ["i1", "a"],
    ["i1", "b"],
    ["i16", undefined],
    ["i1", undefined],
    [undefined, undefined],
  ]);
});

test("an unread op keeps its operands, and the ops in its regions are read", () => {
  const { ops } = parse(
    '%x = "acme.one"() : () -> i1\n%y = acme.loop %i in %x {\n  "acme.use"(%x, %i) : (i1, i8) -> ()\n}',
  );
  expect(ops.map(({ name, status }) => [name, status])).toEqual([
    ["acme.one", "read"],
    ["acme.loop", "unread"],
    ["acme.use", "read"],
  ]);
  expect(ops[1].operands).toEqual([ops[0].results[0]]);
  expect(ops[1].results[0].type.kind).toBe("unknown");
});

test("a resource section is passed over, before or after the module", () => {
  const resources = '{-#\n  dialect_resources: { builtin: { blob: "0x0400000001" } }\n#-}\n';
  const { ops, messages } = parse(`${resources}module {\n}\n${resources}`);
  expect([ops.length, messages]).toEqual([1, []]);
});

test("a spelling that holds an alias or a quantized type is read anew in the next module", () => {
  const uses = ['%0 = "acme.op"() : () -> !t', "%0 = stablehlo.iota dim = 0 : !t"];
  for (const use of uses) {
    const typeUnder = (definition) => parse(`!t = ${definition}\n${use}\n`).ops[0].results[0].type.text;
    expect(["tensor<2xf32>", "tensor<2xi8>"].map(typeUnder)).toEqual(["tensor<2xf32>", "tensor<2xi8>"]);
  }
  const quantized = '"acme.op"() : () -> !quant.uniform<i8:f32, 0.5>\n';
  expect([quantized, quantized].map((text) => parse(text).quantizedTypes.length)).toEqual([1, 1]);
});

test.each([
  ["#stablehlo.conv<[b, 00, true, f]x[0x0, 1, i, o]->[b, -0, 1, f]>", "[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]"],
  ["#stablehlo<comparison_direction EQ, and more>", "EQ"],
  ["#stablehlo<comparison_direction EQx>", "EQx"],
  ["#acme<direction EQ, and more>", "EQ, and more"],
])("%s has the body that upstream reads", (written, body) => {
  expect(attribute(written).body).toBe(body);
});

test("a sink may end its operands with a comma", () => {
  const { ops, messages } = parse(`%x:3 = tf_executor.NextIteration.Source : tensor<f32>
    tf_executor.NextIteration.Sink [%x#1] %x#0, : tensor<f32>`);
  expect(messages).toEqual([]);
  expect(ops[1].operands).toEqual([ops[0].results[1], ops[0].results[0]]);
});

test("repeats in a list of arguments or types are read alike, and each faulty one is reported", () => {
  const header = (attribute) => ["%a", "%b", "%c"].map((name) => `${name}: i1 {acme.n = ${attribute}}`).join(", ");
  const { ops, messages } = parse(`func.func @f(${header("1 : i8")}, %d: i16) {
    return %a, %b, %c, %d : i1, i1, i1, i16
  }`);
  expect(messages).toEqual([]);
  expect(ops[0].attributes.get("arg_attrs").items.map(({ entries }) => entries.size)).toEqual([1, 1, 1, 0]);
  expect(ops[1].operands.map(({ type }) => type.text)).toEqual(["i1", "i1", "i1", "i16"]);
  expect(parse(`func.func @f(${header("999 : i8")}, %d: i16) {}`).messages).toHaveLength(3);
});

test("blanks may stand around the :: of a nested symbol", () => {
  expect(attribute("@outer :: @inner").path).toEqual(["outer", "inner"]);
});

test("an integer too large for a number ends its op, and not the module", () => {
  const { ops } = parse(`affine.for %i = 0 to 4 step ${"9".repeat(400)} {}\n"acme.op"() : () -> ()`);
  expect(ops.map(({ status }) => status)).toEqual(["unread", "read"]);
});

test("a long run of one character does not take quadratic time", () => {
  const [blanks, letters] = [" ", "a"].map((each) => each.repeat(1e6));
  expect(attribute(`#acme<mode a${blanks}b>`).name).toBe("acme.mode");
  expect(attribute(`#acme<"${letters}" b>`).name).toBe("acme");
  expect(parse(`acme.op\n%${letters}`).ops.map(({ status }) => status)).toEqual(["unread"]);
});
