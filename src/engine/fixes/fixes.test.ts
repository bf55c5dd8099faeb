import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { editedText } from "../../source/edit.ts";
import { SourceText } from "../../source/source-text.ts";
import { flagsOf, ruleFixtures, settingsFor } from "../../tools/testing/rule-fixtures.ts";
import { lintSource } from "../lint-source.ts";
import { Run } from "../run.ts";
import { fixSource } from "./rounds.ts";

const FOLDER = new URL("../../../fixtures/fixes/", import.meta.url);
const read = (name) => readFileSync(new URL(name, FOLDER), "utf8");
const run = new Run();

function fix(text, { unsafe = true, flags = flagsOf(text, "") } = {}) {
  const settings = settingsFor(flags);
  const lint = (source) => lintSource(source, settings, run);
  const source = new SourceText("a.mlir", text);
  const before = lint(source);
  return { before: before.diagnostics, ...fixSource({ source, ...before }, lint, unsafe) };
}

const SAFE = ["comments", "misspelt-names", "stale-attributes", "use-types"];
const names = readdirSync(FOLDER).flatMap((name) => /^([\w-]+)\.mlir$/.exec(name)?.[1] ?? []);

describe.each(names)("fixtures/fixes/%s.mlir", (name) => {
  const [text, wanted] = [read(`${name}.mlir`), read(`${name}.fixed.mlir`)];

  test("becomes its fixed twin, which stays as it is", () => {
    const fixed = fix(text);
    expect(fixed.source.text).toBe(wanted);
    expect(editedText(text, fixed.edits)).toBe(wanted);
    expect(fix(wanted).applied).toBe(0);
  });

  test("gets only its safe fixes unless all are asked for", () => {
    expect(fix(text, { unsafe: false }).source.text).toBe(SAFE.includes(name) ? wanted : text);
  });

  test("keeps CRLF", () => {
    expect(fix(text.replaceAll("\n", "\r\n")).source.text).toBe(wanted.replaceAll("\n", "\r\n"));
  });
});

const errorCount = (diagnostics) => diagnostics.filter(({ severity }) => severity === "error").length;

test("fixing a rule's fixture adds no error, and leaves nothing for a second run", () => {
  let applied = 0;
  for (const { name, text, flags } of ruleFixtures) {
    const fixed = fix(text, { flags });
    applied += fixed.applied;
    expect(errorCount(fixed.diagnostics), name).toBeLessThanOrEqual(errorCount(fixed.before));
    if (fixed.applied > 0) expect(fix(fixed.source.text, { flags }).applied, name).toBe(0);
  }
  expect(applied).toBeGreaterThan(100);
}, 120_000);

const inFunction = (...ops) => `func.func @f(%x: tensor<4xf32>, %b: tensor<4xi1>) {\n${ops.join("\n")}\nreturn\n}\n`;
const unary = (name, value, type, at) => `%${at} = "${name}"(${value}) : (tensor<4x${type}>) -> tensor<4x${type}>`;

test("the fixes that add an error are undone, and all others are made", () => {
  const ops = Array.from({ length: 200 }, (_, at) =>
    at % 3 === 0 ? unary("tf.Sigmod", "%b", "i1", at) : unary("tf.Sigmod", "%x", "f32", at),
  );
  const { applied, undone, diagnostics } = fix(inFunction(...ops), { unsafe: false });
  expect([applied, undone, errorCount(diagnostics)]).toEqual([133, 67, 0]);
});

test("a chain in which each fix uncovers the next is fixed to its end", () => {
  const cast = (to, from, [a, b]) => `%${to} = "tf.Cast"(%${from}) : (tensor<4x${a}>) -> tensor<4x${b}>`;
  const layers = Array.from({ length: 60 }, (_, at) => [
    cast(`narrow${at}`, at === 0 ? "x" : at - 1, ["f32", "f16"]),
    cast(`wide${at}`, `narrow${at}`, ["f16", "f32"]),
    unary("tf.Tanh", `%wide${at}`, "f32", at),
  ]);
  const { source, applied, isUnfinished } = fix(inFunction(...layers.flat()));
  expect([applied, isUnfinished, source.text.includes("tf.Cast")]).toEqual([60, false, false]);
}, 60_000);

test("a comment stays while an error elsewhere hides the finding that it is for", () => {
  const roundTrip = inFunction(
    `%0 = "tf.Cast"(%x) : (tensor<4xf32>) -> tensor<4xf16>`,
    "// mlir-lint-disable-next-line precision/cast-round-trip -- on purpose",
    `%1 = "tf.Cast"(%0) : (tensor<4xf16>) -> tensor<4xf32>`,
  );
  const staleType = `%0 = "tf.Neg"(%b) {T = f16} : (tensor<4xi1>) -> tensor<4xi1>`;
  expect(fix(roundTrip).before).toEqual([]);
  for (const text of [
    roundTrip.replace("f16>", "f16"),
    `// mlir-lint-disable-file op/written-type\n${inFunction(staleType)}`,
  ]) {
    const { before, source } = fix(text, { unsafe: false });
    expect(before.map(({ rule }) => rule)).toContain("input/unused-suppression");
    expect(source.text).toBe(text);
  }
});

test("fixes that never end are stopped, and said to be unfinished", () => {
  const [span, source] = [{ start: 0, end: 1 }, new SourceText("a.mlir", "a")];
  const endless = { rule: "r", severity: "warning", span, fix: { safety: "safe", edits: [{ span, text: "a" }] } };
  const lint = () => ({ diagnostics: [endless] });
  expect(fixSource({ source, ...lint() }, lint, false)).toMatchObject({ applied: 1000, isUnfinished: true });
});

test.each([
  ["a name that is near two", inFunction("%0 = stablehlo.ad %x, %x : tensor<4xf32>")],
  ["a pass log", `// -----// IR Dump After CSE (cse) //----- //\n${inFunction(unary("tf.Sigmod", "%x", "f32", 0))}`],
  [
    "a comment on a line with an error",
    inFunction(`%0 = "tf.Neg"(%x) : tensor<4xf32> // mlir-lint-disable-line op/rank`),
  ],
  [
    "a string, which no cast converts",
    inFunction(unary("tf.Sigmoid", "%s", "!tf_type.string", 0)).replace(
      "%b: tensor<4xi1>",
      "%s: tensor<4x!tf_type.string>",
    ),
  ],
])("there is no fix for %s", (_, text) => {
  const { before } = fix(text);
  expect(before.length).toBeGreaterThan(0);
  expect(before.filter((each) => each.fix)).toEqual([]);
});
