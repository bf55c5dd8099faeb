import fc from "fast-check";
import { expect, test } from "vitest";
import { noCoverage } from "../diagnostics/coverage.ts";
import { SourceText } from "../source/source-text.ts";
import { createReporter } from "./pretty.ts";

const OPTIONS = { color: false, width: 100, showAll: false, version: "1" };
const at = (text, part) => ({ start: text.indexOf(part), end: text.indexOf(part) + part.length });

async function render(text, diagnostics, { gaps, ...options } = {}) {
  const result = {
    path: "m.mlir",
    source: new SourceText("m.mlir", text, gaps),
    diagnostics: diagnostics.map((each) => ({ rule: "op/x", severity: "error", message: "wrong", ...each })),
  };
  return [...(await createReporter({ ...OPTIONS, ...options }).file(result))].join("");
}

/** The source line of a lone finding, and its underline. */
const snippet = async (text, part, options) =>
  (await render(text, [{ span: at(text, part) }], options))
    .split("\n")
    .slice(3, 5)
    .map((row) => row.slice(4));

test("shows every label, with long attributes left out", async () => {
  const attributes = `{${"keep_num_dims = false, ".repeat(4)}}`;
  const text = `!bias = !q<0.04>\n${"\n".repeat(10)}  %y = "tfl.fc"(%in, %wts, %bias) ${attributes} : (A, B, C) -> D`;
  const diagnostic = {
    span: at(text, "%bias"),
    label: "scale 0.04",
    related: [
      { span: at(text, "%wts"), message: "filter scale" },
      { span: at(text, "0.04"), message: "set here" },
      { span: at(text, "%in"), message: "input scale" },
    ],
    notes: ["it will not load"],
    origin: { name: "dense/BiasAdd", file: "train.py", line: 88 },
    help: "requantize",
  };
  expect(await render(text, [diagnostic])).toBe(`error[op/x]: wrong
  --> m.mlir:12:28
   |
 1 | !bias = !q<0.04>
   |            ---- set here
...
12 |   %y = "tfl.fc"(%in, %wts, %bias) {…} : (A, B, C) -> D
   |                 ---  ----  ^^^^^ scale 0.04
   |                 |    |
   |                 |    filter scale
   |                 input scale
   = note: it will not load
   = note: from layer "dense/BiasAdd" (train.py:88)
   = help: requantize
   = see: mlir-lint explain op/x

`);
});

test("cuts a line of 58 KB around the caret", async () => {
  const scales = "0.123456,".repeat(3200);
  const [line, underline] = await snippet(`%y = "tfl.conv"(%x) : (!q<${scales}-1.0,${scales}>)`, "-1.0");
  expect(line).toMatch(/^%y = "tfl\.conv"\(%x\).*….*-1\.0,.*…$/);
  expect(line.length).toBeLessThanOrEqual(96);
  expect(underline).toBe(`${" ".repeat(line.indexOf("-1.0"))}^^^^`);
});

test("cuts the middle of a long culprit", async () => {
  const type = `!q<${"0.5,".repeat(9000)}>`;
  const [line, underline] = await snippet(`f : ${type} end`, type);
  expect(line).toMatch(/^f : !q<.*….*> end$/);
  expect(underline).toBe(`    ${"^".repeat(line.length - 8)}`);
});

test("keeps the caret in place after tabs, wide characters and control characters", async () => {
  expect(await snippet('\t"尺é\x1B" %x', "%x")).toEqual(['    "尺é\\x1B" %x', `${" ".repeat(14)}^^`]);
});

test("marks where a payload was left out", async () => {
  expect(await snippet('dense<"0xAB"> : T', "T", { gaps: [{ offset: 11, removed: 9000 }] })).toEqual([
    'dense<"0xAB…"> : T',
    "                 ^",
  ]);
});

test("points to the end of the file", async () => {
  expect(await render("module {\r\n", [{ span: { start: 10, end: 10 } }])).toContain("2 |\n  | ^\n");
});

test("puts the caret under the culprit on any line, and keeps within the width", async () => {
  const filler = fc.array(fc.constantFrom("{", "}", '"', "(", "a = 1, ", "tensor<4xf32> ".repeat(9)), {
    maxLength: 30,
    size: "max",
  });
  const property = fc.asyncProperty(filler, filler, filler, async (before, between, after) => {
    const text = `${before.join("")}@@${between.join("")}%x${after.join("")}`;
    const rows = (
      await render(text, [{ span: at(text, "%x"), related: [{ span: at(text, "@@"), message: "" }] }])
    ).split("\n");
    expect([rows[4].indexOf("--"), rows[4].indexOf("^^")]).toEqual([rows[3].indexOf("@@"), rows[3].indexOf("%x")]);
    expect(rows[3].length).toBeLessThanOrEqual(OPTIONS.width);
  });
  await fc.assert(property, { seed: 6, numRuns: 500 });
});

test("shows the findings of one cause as one, unless all are asked for", async () => {
  const text = "cast\nother\na\nb\nd";
  const blaming = (cause, part, op) => ({
    span: at(text, `\n${part}`),
    subject: { op },
    cause: { span: at(text, cause), message: "from here" },
  });
  const diagnostics = [
    blaming("cast", "a", "tf.A"),
    blaming("other", "a", "tf.A"),
    blaming("cast", "b", "tf.B"),
    blaming("cast", "d", "tf.D"),
  ];
  const grouped = await render(text, diagnostics);
  expect(grouped.match(/^error/gm)).toHaveLength(2);
  expect(grouped).toContain("1 | cast\n  | ---- from here");
  expect(grouped).toContain("2 more findings have the same cause (tf.B, tf.D); --show-all lists all 3");
  expect((await render(text, diagnostics, { showAll: true })).match(/^error/gm)).toHaveLength(4);
});

test("sums up what was found, and what went unchecked", () => {
  const closing = (summary) =>
    createReporter(OPTIONS).closing({
      files: 1,
      errors: 0,
      warnings: 0,
      notes: 0,
      unreadable: 0,
      fixable: { safe: 0, unsafe: 0 },
      coverage: noCoverage(),
      ...summary,
    })[0];
  expect(closing({})).toBe("No errors or warnings in 1 file. 0 ops checked, 0 not checked.\n");
  const uncheckedOps = { "a.b": 1, "tf.Rare": 7 };
  const coverage = { ops: 1204, unread: 1, unchecked: 3, uncheckedOnTarget: { gpu: 7 }, uncheckedOps };
  expect(closing({ files: 3, errors: 3, warnings: 1, unreadable: 1, coverage })).toBe(
    "2 errors, 1 warning in 2 files; 1 input could not be read. 1,196 ops checked, 8 not checked " +
      "(3 in no table or affected by an error, 1 in an unknown syntax, 7 unknown on gpu): tf.Rare (7), a.b.\n",
  );
});
