import { expect, test } from "vitest";
import { stringLiteral } from "../readers/binary/literals.ts";
import { contentOf } from "../readers/content.ts";
import { readMlir } from "../readers/read-mlir.ts";
import { bytecodeFixture } from "../tools/testing/bytecode-files.ts";
import { settingsFor } from "../tools/testing/rule-fixtures.ts";
import { lintSource } from "./lint-source.ts";

function lint(text, flags = {}) {
  const source = readMlir(contentOf("a.mlir", [Buffer.from(text)]));
  const { diagnostics, coverage } = lintSource(source, settingsFor(flags));
  return { found: diagnostics.map((each) => ({ ...each, line: source.lineOf(each.span.start) })), coverage };
}

const around = (op) => `func.func @main(%x: tensor<4096xf32>) -> tensor<4096xf32> {
  %0 = ${op} : (tensor<4096xf32>) -> tensor<4096xf32> loc("outer.py":7:1)
  return %0 : tensor<4096xf32>
}`;
const calling = (literal) =>
  around(
    `"tf.XlaCallModule"(%x) <{Sout = [#tf_type.shape<4096>], module = ${literal}, platforms = ["CPU"], version = 9 : i64}>`,
  );
const onHost = (op, quote = stringLiteral) =>
  around(
    `"tf._XlaHostComputeMlir"(%x) {host_mlir_module = ${quote(around(op).replace("main", "host_func"))}, recv_key = "r", send_key = "s"}`,
  );

const exported = bytecodeFixture("positions.jax");
const start = exported.indexOf("ML\xEFR", 0, "latin1");
const POSITIONS = stringLiteral(exported.subarray(start, start + exported.readUint32LE(start - 4)));

test("a finding stands on the outer op, and shows the inner one and its Python line", () => {
  const { found, coverage } = lint(calling(POSITIONS));
  expect(found).toMatchObject([{ rule: "precision/inexact-positions", line: 2, origin: { file: "make_bytecode.py" } }]);
  expect(found[0].notes[0]).toMatch(/"stablehlo.convert".*tensor<4096xbf16>$/);
  expect(coverage.ops).toBeGreaterThan(8);
});

test("a comment on the outer op disables it, and the verifier's preset does not look inside", () => {
  const comment = "  // mlir-lint-disable-next-line precision/inexact-positions\n  %0";
  expect(lint(calling(POSITIONS).replace("  %0", comment)).found).toEqual([]);
  expect(lint(calling(POSITIONS), { preset: "verifier" })).toMatchObject({ found: [], coverage: { ops: 3 } });
});

test("a module that is cut short counts as unchecked", () => {
  expect(lint(calling(stringLiteral(exported.subarray(start, start + 200))))).toMatchObject({
    found: [{ rule: "input/embedded-module", severity: "note" }],
    coverage: { ops: 3, unchecked: 1, uncheckedOps: { "tf.XlaCallModule": 1 } },
  });
});

test("a host function is verified, and its unknown ops are named at the outer op", () => {
  expect(lint(onHost('"tf.LogicalNot"(%x)'), { preset: "verifier" }).found).toMatchObject([
    { rule: "op/element-type", line: 2 },
  ]);
  expect(lint(onHost('"acme.op"(%x)'))).toMatchObject({
    found: [{ rule: "input/unchecked-ops", line: 2 }],
    coverage: { uncheckedOps: { "acme.op": 1 } },
  });
});

test.each([
  [4096, []],
  [4000, ["ir/constant-size"]],
])("a payload of %i elements keeps its size when it is cut out of the outer text", (count, rules) => {
  const op = `"tf.Neg"(%x) {acme.w = dense<"0x${"3F800000".repeat(count)}"> : tensor<4096xf32>}`;
  expect(lint(onHost(op, JSON.stringify)).found.map(({ rule }) => rule)).toEqual(rules);
});

test("modules are read two deep, and no further", () => {
  const twice = (text) => calling(stringLiteral(calling(stringLiteral(text))));
  expect(lint(twice(around('"tf.LogicalNot"(%x)'))).found).toMatchObject([{ rule: "op/element-type", line: 2 }]);
  expect(lint(twice(calling(POSITIONS))).found).toMatchObject([{ rule: "input/embedded-module", line: 2 }]);
});
