import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { builtinDialects } from "../../dialects/dialects.ts";
import { importSyntax } from "../../dialects/import/assembly-format.ts";
import { OdsRecord, OdsRecords } from "../../dialects/import/records.ts";
import { syntaxSchema } from "../../dialects/syntax-schema.ts";
import type { OpFacts, ValueSlot } from "../../dialects/table.ts";
import { SourceText } from "../../source/source-text.ts";
import { outline } from "../../tools/testing/outline.ts";
import { parseModule } from "../parse-module.ts";

const attribute = (storage: string, fields = {}) => ({
  "!superclasses": ["Attr"],
  storageType: `::mlir::${storage}`,
  ...fields,
});
const definition = (kind: string, mnemonic: string, fields = {}) => ({
  "!superclasses": kind === "AttrDef" ? ["Attr", kind] : [kind],
  dialect: { def: "Toy" },
  mnemonic,
  ...fields,
});

/** Every op under test declares these, each under its own name. */
const DECLARED = {
  count: attribute("IntegerAttr", { valueType: { def: "I32" } }),
  gain: attribute("FloatAttr", { valueType: { def: "F32" } }),
  label: attribute("StringAttr"),
  fast: attribute("UnitAttr"),
  offsets: attribute("DenseI64ArrayAttr"),
  weights: attribute("DenseF32ArrayAttr"),
  access: attribute("IntegerAttr", {
    "!superclasses": ["Attr", "EnumAttrInfo"],
    valueType: { def: "I32" },
    separator: "|",
    enumerants: [{ def: "Read" }, { def: "Write" }],
  }),
  tile: definition("AttrDef", "tile", { assemblyFormat: "`<` $rows `x` $columns `>`" }),
  span: definition("AttrDef", "span", { assemblyFormat: "$from `to` $to" }),
  buffer: definition("TypeDef", "buffer"),
};

const records = new OdsRecords({
  ...DECLARED,
  Toy: { name: "toy" },
  I32: { builderCall: "$_builder.getIntegerType(32)" },
  F32: { builderCall: "$_builder.getF32Type()" },
  Read: { str: "read", value: 1 },
  Write: { str: "write", value: 2 },
});

const slot = (name: string, more: Partial<ValueSlot> = {}): ValueSlot => ({ name, type: "any", ...more });
const NOTHING = { operands: [], results: [], attributes: [], regions: [], successors: [], traits: [], relations: [] };

function translate(assemblyFormat: string, some: Partial<OpFacts> = {}) {
  const args = Object.keys(DECLARED).map((name) => [{ def: name }, name]);
  const facts: OpFacts = { ...NOTHING, runtimeRelations: [], ...some };
  return { facts, syntax: importSyntax(new OdsRecord("Op", { assemblyFormat, arguments: { args } }, records), facts) };
}

function parse(format: string, some: Partial<OpFacts>, line: string) {
  const { facts, syntax } = translate(format, some);
  const known = { ...facts, syntax: v.parse(syntaxSchema, syntax) };
  const dialects = { ...builtinDialects, op: (name: string) => (name === "toy.op" ? known : builtinDialects.op(name)) };
  const text = `func.func @f(%a: f32, %b: f32, %n: index, %m: !toy.buffer<4>) {\n${line}\nfunc.return\n}`;
  const { module, findings } = parseModule(new SourceText("test.mlir", text), { dialects });
  return { module, lines: outline(module), messages: findings.map(({ finding }) => finding.message) };
}

function expectSame(format: string, facts: Partial<OpFacts>, spellings: Record<string, string>): void {
  for (const [custom, generic] of Object.entries(spellings)) {
    const { lines, messages } = parse(format, facts, custom);
    expect(messages).toEqual([]);
    expect(lines).toEqual(parse(format, facts, generic).lines);
  }
}

describe("a declarative format", () => {
  test("takes either branch of an optional group", () => {
    expectSame(
      "(`times` $count^):(`once`)? (`fast` $fast^)? attr-dict",
      {},
      {
        "toy.op times -3 fast": '"toy.op"() {count = -3 : i32, fast} : () -> ()',
        "toy.op once": '"toy.op"() : () -> ()',
      },
    );
  });

  test("takes clauses in any order, each once", () => {
    const format = "oilist(`gain` $gain | `as` $label | `fast` $fast) prop-dict attr-dict-with-keyword";
    expectSame(
      format,
      {},
      {
        'toy.op fast as "x" gain 0.5 <{p}> attributes {q}':
          '"toy.op"() <{p, gain = 0.5 : f32, label = "x", fast}> {q} : () -> ()',
      },
    );
    expect(parse(format, {}, "toy.op fast fast").messages).toEqual([expect.stringContaining("only once")]);
  });

  test("reads short and full spellings of attributes and types", () => {
    const generic =
      '"toy.op"(%m) {tile = #toy.tile<2 x 3>, access = 3 : i32, weights = array<f32: 0.5>} : (!toy.buffer<4>) -> ()';
    expectSame(
      "$buffer $tile $access $weights attr-dict `:` type($buffer)",
      { operands: [slot("buffer")] },
      {
        'toy.op %m <2 x 3> "read|write" [0.5] : <4>': generic,
        'toy.op %m #toy.tile<2 x 3> "read | write" [0.5] : !toy.buffer<4>': generic,
      },
    );
  });

  test("lists operands in declared order, with their segment sizes and fixed types", () => {
    const operands = [slot("at", { arity: "variadic", buildable: "index" }), slot("fill", { arity: "optional" })];
    expectSame(
      "(`with` $fill^ `:` type($fill))? `[` $at `]` attr-dict",
      { operands, traits: ["AttrSizedOperandSegments"] },
      {
        "toy.op with %a : f32 [%n, %n]":
          '"toy.op"(%n, %n, %a) {operandSegmentSizes = array<i32: 2, 1>} : (index, index, f32) -> ()',
        "toy.op []": '"toy.op"() {operandSegmentSizes = array<i32: 0, 0>} : () -> ()',
      },
    );
  });

  test("reads a list of indices that mixes values and numbers", () => {
    expectSame(
      "custom<DynamicIndexList>($at, $offsets) attr-dict",
      { operands: [slot("at", { arity: "variadic", buildable: "index" })] },
      { "toy.op [2, %n]": '"toy.op"(%n) {offsets = array<i64: 2, -9223372036854775808>} : (index) -> ()' },
    );
  });

  test("keeps a region that is left out, and adds the implicit terminator", () => {
    expectSame(
      "$first (`else` $second^)? attr-dict",
      { regions: [{ name: "first" }, { name: "second" }], implicitTerminator: "toy.end" },
      { "toy.op {\n}": '"toy.op"() ({\n"toy.end"() : () -> ()\n}, {\n}) : () -> ()' },
    );
  });

  test("holds an operand to its inferred type", () => {
    const facts: Partial<OpFacts> = {
      operands: [slot("x")],
      results: [slot("y")],
      traits: ["SameOperandsAndResultType"],
    };
    const { messages } = parse("$x attr-dict `:` type($y)", facts, "%0 = toy.op %n : f32");
    expect(messages).toEqual([expect.stringContaining("%n has the type index")]);
  });

  test("leaves a type unknown that nothing determines", () => {
    const facts = { operands: [slot("x", { arity: "variadic" })], results: [slot("y", { arity: "variadic" })] };
    const { module, messages } = parse("operands attr-dict", facts, "%0:2 = toy.op %a, %n");
    const op = module.ops.find(({ name }) => name === "toy.op");
    expect(messages).toEqual([]);
    expect(op?.operands.map(({ type }) => type.text)).toEqual(["f32", "index"]);
    expect(op?.results.map(({ type }) => type.kind)).toEqual(["unknown", "unknown"]);
  });

  test.each([
    ["custom<Mine>($count)", "custom<Mine>"],
    ["$span", "the short form of #toy.span"],
    ["$second $first", "the place of second in the format"],
    ["(`a`", "expected ) in the format"],
  ])("says why %s cannot be translated", (format, untranslated) => {
    expect(translate(format, { regions: [{ name: "first" }, { name: "second" }] }).syntax).toEqual({ untranslated });
  });
});
