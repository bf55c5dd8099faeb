import { describe, expect, test } from "vitest";
import { defaultSettings } from "../../config/settings.ts";
import { builtinDialects } from "../../dialects/dialects.ts";
import { lintSource } from "../../engine/lint-source.ts";
import { builtinTable } from "../../tables/read-table.ts";
import { BYTECODE_FIXTURES, bytecodeFile, bytecodeFixture, sized } from "../../tools/testing/bytecode-files.ts";
import { contentOf } from "../content.ts";
import { readMlir } from "../read-mlir.ts";
import { stablehloName } from "./vhlo.ts";

const read = (bytes) => readMlir(contentOf("a.mlirbc", [bytes]));
const lint = (bytes) => lintSource(read(bytes), defaultSettings);
const withoutLocations = (text) => text.replace(/ loc\(#loc\d+\)|^#loc.*\n/gm, "");

/** Before version 5 an op's own attributes are among the others, and VHLO has an order of its own. */
const words = (text) => text.split("\n").map((line) => (line.match(/[^\s,<>{}]+/g) ?? []).sort());

test.each(BYTECODE_FIXTURES)("%s gives the text that it was written from", (name) => {
  const written = bytecodeFixture(name.replace(/\..*/, ".mlir")).toString();
  const text = withoutLocations(read(bytecodeFixture(name)).text);
  if (/v6|jaxlib/.test(name)) expect(text).toBe(written);
  // Without properties, a flag that is no attribute is not stored at all.
  else expect(words(text)).toEqual(words(/v[0-4]/.test(name) ? written.replace("disjoint", "") : written));
  expect(lint(bytecodeFixture(name)).diagnostics.filter(({ severity }) => severity !== "note")).toEqual([]);
});

test("a JAX export gives its function and its gradient, and findings have their Python line", () => {
  const { diagnostics, coverage } = lint(bytecodeFixture("positions.jax"));
  const found = { rule: "precision/inexact-positions", origin: { file: "make_bytecode.py", line: expect.any(Number) } };
  expect(diagnostics).toMatchObject([found, found]);
  expect(coverage).toMatchObject({ unread: 0, unchecked: 0 });
});

test("a newer version is refused by its number", () => {
  expect(() => read(Buffer.from("ML\xEFR\x0FMLIR25.0\0", "latin1"))).toThrow(/version 7, from "MLIR25.0".*0 to 6/);
  expect(() => read(Buffer.from("ML\xEFR\0some other bytes\0", "latin1"))).toThrow(/damaged: no version/);
});

test("every VHLO op stands for an op of our tables, which has a place for each of its attributes", () => {
  const { vhloOps, dialects } = builtinTable("generated/bytecode");
  const fieldsOf = (slot) =>
    dialects.stablehlo.attributes.flatMap((each) =>
      JSON.stringify(slot.constraint).includes(`"stablehlo.${each?.mnemonic}"`) ? Object.keys(each.fields) : [],
    );
  const homeless = Object.entries(vhloOps).flatMap(([name, attributes]) => {
    const slots = builtinDialects.op(stablehloName(name, "")).attributes;
    const places = slots.flatMap((slot) =>
      slot.name === "channel_handle" ? ["channel_id", "channel_type"] : [slot.name, ...fieldsOf(slot)],
    );
    return attributes.filter((each) => !places.includes(each)).map((each) => `${name} ${each}`);
  });
  // Upstream drops it too: the op has its padding as an operand.
  expect(homeless).toEqual(["dynamic_conv_v1 padding"]);
});

const [UNKNOWN_LOC, F32, HAS_PROPERTIES, HAS_REGIONS] = [[15], [5], 0x40, 0x10];
const [BUILTIN, FUNC, OTHER] = [0, 1, 2];
const [NAME, SIGNATURE, PRIVATE, CALLEE] = [1, 2, 3, 4];
const present = (attribute) => 2 * attribute + 1;

/** A declaration of @f with these properties, and an op that names it. */
function declaring(properties, { more = [], argument = [BUILTIN, F32] } = {}) {
  return bytecodeFile({
    strings: ["builtin", "func", "llvm", "constant", "f", "private"],
    dialects: [0, 1, 2],
    opNames: [
      [FUNC, 1],
      [FUNC, 3],
    ],
    attributes: [...[UNKNOWN_LOC, [2, 4], [6, 0], [2, 5], [4, NAME]].map((each) => [BUILTIN, each]), ...more],
    types: [[BUILTIN, [2, 1, 1, 0]], argument],
    properties: [properties, [CALLEE]],
    ir: [
      4,
      [0, Buffer.from([HAS_PROPERTIES | HAS_REGIONS]), 0, 0, 2, 0],
      [1, Buffer.from([HAS_PROPERTIES | 2]), 0, 1, 1, 0],
    ],
  });
}

describe("properties", () => {
  test.each([
    ["our table's layout", [0, SIGNATURE, 0, 0, NAME, present(PRIVATE)]],
    ["an older one, without no_inline", [0, SIGNATURE, 0, NAME, present(PRIVATE)]],
    ["a newer one, with one more that is absent", [0, SIGNATURE, 0, 0, 0, NAME, present(PRIVATE)]],
  ])("are read in %s", (_, properties) => {
    expect(read(declaring(properties)).text).toContain(
      '<{function_type = (f32) -> (), sym_name = "f", sym_visibility = "private"}>',
    );
    expect(lint(declaring(properties))).toMatchObject({ diagnostics: [], coverage: { ops: 2, unchecked: 0 } });
  });

  test.each([
    ["has one more that is present", [0, SIGNATURE, 0, 0, NAME, present(PRIVATE), present(PRIVATE)]],
    ["has other kinds", [0, NAME, 0, 0, SIGNATURE, 0]],
    ["names no attribute", [0, 99, 0, 0, NAME, 0]],
    ["ends within a number", Buffer.from([0])],
  ])("are unknown where the layout %s, and other ops get no error from it", (_, properties) => {
    expect(lint(declaring(properties))).toMatchObject({
      diagnostics: [{ rule: "input/undecoded", severity: "note" }],
      coverage: { unchecked: 1, uncheckedOps: { "func.func": 1 } },
    });
  });
});

const ofArgument = (argument) => declaring([0, SIGNATURE, 0, 0, NAME, present(PRIVATE)], { argument });

test.each([
  ["a dialect whose encoding we lack", [OTHER, [3, 7]]],
  ["a builtin code that is newer than our table", [BUILTIN, [100]]],
])("the ops with a type of %s are counted", (_, type) => {
  expect(lint(ofArgument(type))).toMatchObject({
    diagnostics: [{ rule: "input/undecoded" }],
    coverage: { unchecked: 2 },
  });
});

test.each([
  ["contains itself", [BUILTIN, [9, 1]], /contains itself/],
  ["claims a huge list", [BUILTIN, [15, 2 ** 40]], /claims 1099511627776 items/],
  ["names a type that is not there", [BUILTIN, [9, 50]], /refers to type 50, of 2/],
  ["is text that does not close", [OTHER, "!llvm.a<("], /text of an attribute or a type is broken/],
])("a type that %s is damage", (_, type, reason) => expect(() => read(ofArgument(type))).toThrow(reason));

test("a small file that would print as a huge text is refused", () => {
  const doubling = Array.from({ length: 60 }, (_, at) => [BUILTIN, [0, 2, 4 + at, 4 + at]]);
  const withArgumentAttributes = declaring([present(64), SIGNATURE, 0, 0, NAME, 0], { more: doubling });
  expect(() => read(withArgumentAttributes)).toThrow(/its MLIR text would be longer than/);
});

/** One constant of `count` 64-bit integers, as the attribute of that name. */
function holding(name, count) {
  const data = Buffer.from(BigInt64Array.from({ length: count }, (_, at) => BigInt(at)).buffer);
  return bytecodeFile({
    strings: ["builtin", "acme", "op", name],
    dialects: [0, 1],
    opNames: [[1, 2]],
    attributes: [UNKNOWN_LOC, [2, 3], [18, 1, sized(data)], [1, 1, 1, 2]].map((each) => [BUILTIN, each]),
    types: [
      [0, 64 << 2],
      [13, 1, 2 * count, 0],
    ].map((each) => [BUILTIN, each]),
    properties: [],
    ir: [2, 0, Buffer.from([1]), 0, 3],
  });
}

test("weights stay in the file until they are asked for", () => {
  const bytes = holding("value", 1 << 18);
  let total = 0;
  const file = {
    length: bytes.length,
    read(offset, length) {
      total += length;
      return bytes.subarray(offset, offset + length);
    },
  };
  const { text, generated } = readMlir(contentOf("a.mlirbc", [bytes.subarray(0, 64)], file));
  expect(total).toBeLessThan(bytes.length / 50);
  const [, name] = /value = dense_resource<(\w+)> : tensor<262144xi64>/.exec(text);
  expect(
    generated.resources
      .get(name)
      .read(8 * 1000, 8)
      .readBigInt64LE(),
  ).toBe(1000n);
});

test("the members of a collective are no weights", () => {
  expect(read(holding("replica_groups", 4096)).text).toContain('replica_groups = dense<"0x00000000000000000100');
});
