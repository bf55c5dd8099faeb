import { afterEach, expect, test, vi } from "vitest";
import { mergeOverrides } from "../config/overrides.ts";
import { builtinDialects } from "../dialects/dialects.ts";
import { allRules } from "../passes/all-rules.ts";
import { inFunction } from "../passes/example.ts";
import { SourceText } from "../source/source-text.ts";
import { FindingLimit, MOST_FINDINGS } from "./finding-limit.ts";
import { lintModule } from "./lint-module.ts";
import { lintSource } from "./lint-source.ts";
import { load } from "./load.ts";
import { Run } from "./run.ts";

function lint(text, rules = [], dialects = builtinDialects, targets = []) {
  const source = new SourceText("test.mlir", text);
  const run = new Run();
  const [module] = load(source, { dialects, splitInputFile: false }, run).sections[0].modules;
  const request = { module, final: true, run, limit: new FindingLimit() };
  const { diagnostics, coverage } = lintModule(source, request, mergeOverrides([{ rules, targets }], dialects));
  const textAt = ({ start, end }) => text.slice(start, end);
  return { coverage, found: diagnostics.map((each) => ({ ...each, culprit: textAt(each.span) })), textAt };
}

const ARGS = "%x: tensor<4xf32>, %n: tensor<4xi32>";
const WRONG_OPERAND = '%0 = "tf.LogicalNot"(%x) : (tensor<4xf32>) -> tensor<4xi1>';

afterEach(() => vi.restoreAllMocks());

test.each([
  ["an operand", WRONG_OPERAND, "%x"],
  ["a result's type", '%0 = "tf.IsNan"(%x) : (tensor<4xf32>) -> tensor<4xf16>', "tensor<4xf16>"],
  [
    "an attribute",
    '%0 = "tf.BiasAdd"(%x, %x) {data_format = "HW"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>',
    'data_format = "HW"',
  ],
])("the caret is on %s", (_, line, culprit) => {
  expect(lint(inFunction(ARGS, line)).found).toMatchObject([{ culprit }]);
});

test("a finding covers the first line of its op, and shows a culprit on a later one beside it", () => {
  const { found, textAt } = lint(inFunction(ARGS, WRONG_OPERAND.replace("(%x)", "(\n%x)")));
  expect(found).toMatchObject([{ culprit: '"tf.LogicalNot"' }]);
  expect(textAt(found[0].related[0].span)).toBe("%x");
});

test("an op that is spelled like a faulty one is reported too, in this module and the next", () => {
  const text = inFunction(ARGS, WRONG_OPERAND, WRONG_OPERAND.replace("%0", "%1"));
  expect([lint(text).found.length, lint(text).found.length]).toEqual([2, 2]);
});

test("an op that fails on two targets is reported for each", () => {
  const text = inFunction(
    "%x: tensor<4x!tf_type.string>",
    '%0 = "tf.StringLower"(%x) : (tensor<4x!tf_type.string>) -> tensor<4x!tf_type.string>',
  );
  const { found } = lint(text, [], builtinDialects, ["cpu", "xla", "tflite"]);
  expect(found.map(({ rule }) => /xla|tflite|cpu/.exec(rule)[0]).sort()).toEqual(["tflite", "xla"]);
});

test("ops that were skipped, are in no table, or have a fault that is switched off are counted", () => {
  const text = inFunction(ARGS, "acme.skip %x", '"acme.unknown"() : () -> ()', '"tf.NoOp"(%x) : () -> ()');
  expect(lint(text).coverage).toEqual({
    ops: 5,
    unread: 1,
    unchecked: 1,
    uncheckedOps: { "acme.skip": 1, "acme.unknown": 1 },
  });
  expect(lint(text, [{ pattern: "ir/signature-count", severity: "off" }]).coverage.unchecked).toBe(2);
});

test("a rule that throws is reported once, and the others still run", () => {
  const broken = allRules.find(({ id }) => id === "op/operand-count");
  vi.spyOn(broken, "checks").mockImplementation(() => () => {
    throw new Error("out of luck");
  });
  const { found } = lint(inFunction(ARGS, WRONG_OPERAND, WRONG_OPERAND.replace("%0", "%1")));
  expect(found.map(({ rule }) => rule)).toEqual(["internal/rule-failed", "op/element-type", "op/element-type"]);
  expect(found[0].message).toMatch(/op\/operand-count failed on .*out of luck/);
});

test("an exception outside the rules is a finding too", () => {
  const op = () => {
    throw new Error("no table");
  };
  expect(lint("acme.op", [], { ...builtinDialects, op }).found).toMatchObject([{ rule: "internal/module-failed" }]);
});

test("findings past the limit of a file are counted in one, which is as grave as they are", () => {
  const half = '"acme.op"() {a, a} : () -> ()\n'.repeat(MOST_FINDINGS / 2 + 1);
  const { diagnostics } = lintSource(
    new SourceText("test.mlir", `${half}// -----\n${half}`),
    mergeOverrides([], builtinDialects),
  );
  expect(diagnostics).toHaveLength(MOST_FINDINGS + 1);
  expect(diagnostics.at(-1)).toMatchObject({ severity: "error", message: expect.stringMatching(/^2 more findings/) });
});

test("reading stops after 10,000 syntax errors, and says so", () => {
  const { found } = lint(inFunction("", ...new Array(10_050).fill('"acme.op"(')));
  expect(found).toHaveLength(10_001);
  expect(found.at(-1)).toMatchObject({ rule: "syntax/limit", message: expect.stringMatching(/10,000 syntax errors/) });
});

test("a misspelt op gets one finding, and is still counted as not checked", () => {
  const { found, coverage } = lint(inFunction(ARGS, "stablehlo.negte %x"));
  expect(found.map(({ rule }) => rule)).toEqual(["syntax/misspelt-name"]);
  expect(coverage.unread).toBe(1);
});
