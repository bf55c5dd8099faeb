import { createRequire } from "node:module";
import { resolve } from "node:path";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { describe, expect, test } from "vitest";
import { noCoverage } from "../diagnostics/coverage.ts";
import { SourceText } from "../source/source-text.ts";
import { FORMATS, reporterFor } from "./formats.ts";

const SUBJECT = { symbol: "main", op: "a.op", types: "() -> ()" };
const FINDING = {
  rule: "ir/return-type",
  severity: "error",
  message: "100% of tensor<f32> & {x}",
  span: { start: 8, end: 10 },
  related: [{ span: { start: 0, end: 5 }, message: "set [here]" }],
  help: "cast it",
  origin: { name: "dense", file: "m.py", line: 7 },
  subject: SUBJECT,
};
const NOTE = { rule: "input/log-lines", severity: "note", message: "two lines", span: { start: 0, end: 8 } };

async function report(format, files) {
  const reporter = await reporterFor(format, { color: false, width: 100, showAll: false, version: "1.2.3" });
  const pieces = [reporter.opening ?? ""];
  for (const { path = "./a, b.mlir", text = "first\n  %x here", diagnostics } of files) {
    pieces.push(
      ...(await reporter.file({ path, source: new SourceText(path, text), diagnostics, coverage: noCoverage() })),
    );
  }
  const summary = {
    files: files.length,
    errors: 1,
    warnings: 0,
    notes: 0,
    unreadable: 0,
    coverage: noCoverage(),
    fixable: { safe: 0, unsafe: 0 },
  };
  return [...pieces, ...(reporter.closing?.(summary) ?? [])].join("");
}

const sample = (format) => report(format, [{ diagnostics: [NOTE, FINDING] }, { path: "clean.mlir", diagnostics: [] }]);

test("short has one line for each finding", async () => {
  expect(await sample("short")).toBe(
    "./a, b.mlir:1:1: note: two lines [input/log-lines]\n" +
      './a, b.mlir:2:3: error: 100% of tensor<f32> & {x}; from layer "dense" (m.py:7) [ir/return-type]\n',
  );
});

test("an origin in the current folder is shown from there", async () => {
  const origin = { file: resolve("train.py"), line: 7 };
  expect(await report("short", [{ diagnostics: [{ ...FINDING, origin }] }])).toContain("; from train.py:7 [");
});

test("json has an entry for every file", async () => {
  const { version, files, summary } = JSON.parse(await sample("json"));
  expect({ version, summary }).toEqual({ version: 1, summary: { files: 2, errors: 1, warnings: 0 } });
  expect(files[1]).toEqual({ path: "clean.mlir", diagnostics: [], coverage: noCoverage() });
  expect(files[0].diagnostics[1]).toEqual({
    ...{
      rule: "ir/return-type",
      severity: "error",
      message: FINDING.message,
      line: 2,
      column: 3,
      endLine: 2,
      endColumn: 5,
    },
    ...{ notes: [{ message: "set [here]", line: 1, column: 1 }], help: "cast it", origin: FINDING.origin },
  });
});

test("github puts errors first, escapes, and gives columns only within a line", async () => {
  expect((await sample("github")).split("\n")).toEqual([
    "::error file=a%2C b.mlir,line=2,endLine=2,col=3,endColumn=5,title=ir/return-type::a, b.mlir:2:3: 100%25 of tensor<f32> & {x}" +
      '%0Anote: line 1:1: set [here]%0Anote: from layer "dense" (m.py:7)%0Ahelp: cast it',
    "::notice file=a%2C b.mlir,line=1,endLine=2,title=input/log-lines::a, b.mlir:1:1: two lines",
    "",
  ]);
});

test("gitlab's fingerprints differ between alike findings, and survive a move", async () => {
  const items = async (start) =>
    JSON.parse(await report("gitlab", [{ diagnostics: [FINDING, { ...FINDING, span: { start, end: start } }] }]));
  const [before, after] = [await items(0), await items(9)];
  expect(before[0]).toMatchObject({
    check_name: "ir/return-type",
    severity: "major",
    location: { path: "a, b.mlir", lines: { begin: 2 } },
  });
  expect(before[0].description).toContain("m.py:7");
  expect(before[0].fingerprint).not.toBe(before[1].fingerprint);
  expect(after[1].fingerprint).toBe(before[1].fingerprint);
});

test("junit counts its cases, and gives a clean file a passing one", async () => {
  expect(await sample("junit")).toBe(`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="mlir-lint" tests="3" failures="1" errors="0">
  <testsuite name="a, b.mlir" tests="2" failures="1" errors="0" skipped="1">
    <testcase classname="a, b.mlir" name="input/log-lines at 1:1" file="a, b.mlir" line="1">
      <skipped type="note" message="two lines">a, b.mlir:1:1: note: two lines [input/log-lines]</skipped>
    </testcase>
    <testcase classname="a, b.mlir" name="ir/return-type at 2:3" file="a, b.mlir" line="2">
      <failure type="error" message="100% of tensor&lt;f32&gt; &amp; {x}">a, b.mlir:2:3: error: 100% of tensor&lt;f32&gt; &amp; {x} [ir/return-type]
note: line 1:1: set [here]
note: from layer &quot;dense&quot; (m.py:7)
help: cast it</failure>
    </testcase>
  </testsuite>
  <testsuite name="clean.mlir" tests="1" failures="0" errors="0" skipped="0">
    <testcase classname="clean.mlir" name="mlir-lint" file="clean.mlir"/>
  </testsuite>
</testsuites>
`);
});

describe("sarif", () => {
  test("is valid under its schema, with findings and without", async () => {
    const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
    const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
    for (const text of [await sample("sarif"), await report("sarif", [])]) {
      validate(JSON.parse(text));
      expect(validate.errors).toBeNull();
    }
  });

  test("describes the rule, encodes the path, doubles braces and links related places", async () => {
    const [{ tool, results }] = JSON.parse(await sample("sarif")).runs;
    const { ruleIndex, message, locations, relatedLocations } = results[0];
    expect(tool.driver.version).toBe("1.2.3");
    expect(tool.driver.rules[ruleIndex]).toMatchObject({
      id: "ir/return-type",
      help: { markdown: expect.stringContaining("```mlir") },
    });
    expect(message.text).toBe(
      '100% of tensor<f32> & {{x}}\nnote: [set \\[here\\]](1)\nnote: from layer "dense" (m.py:7)\nhelp: cast it',
    );
    expect(locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: "a%2C%20b.mlir" },
      region: { startLine: 2, startColumn: 3, endLine: 2, endColumn: 5 },
    });
    expect(relatedLocations[0].id).toBe(1);
  });
});

test.each(FORMATS)("%s lets no control character or runner command through", async (format) => {
  const odd = "::stop\n::stop\r\x1B[2J\0\x7F\x9B\u202E##[stop]";
  const diagnostic = {
    ...FINDING,
    message: odd,
    label: odd,
    notes: [odd],
    help: odd,
    origin: { name: odd, file: odd },
  };
  const text = await report(format, [{ path: odd, text: odd, diagnostics: [diagnostic] }]);
  expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202E]|##\[/u);
  expect(text).not.toMatch(/^\s*::stop/m);
  if (format === "json") expect(JSON.parse(text).files[0].diagnostics[0].message).toBe(odd);
});

test("sarif keeps within GitHub's limit, errors first, and says what it left out", async () => {
  const notes = { diagnostics: Array(25_000).fill(NOTE) };
  const [{ results, invocations }] = JSON.parse(await report("sarif", [notes, { diagnostics: [FINDING] }])).runs;
  expect([results.length, results[0].level, results[1].level]).toEqual([25_000, "error", "note"]);
  expect(invocations[0].toolExecutionNotifications[0].message.text).toContain("leaves out 1 finding");
});
