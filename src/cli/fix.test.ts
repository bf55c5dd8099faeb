import {
  chmodSync,
  chownSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { gzipSync } from "node:zlib";
import { applyPatch } from "diff";
import { expect, test } from "vitest";
import { Run } from "../engine/run.ts";
import { testProject } from "../tools/testing/test-project.ts";
import { planFixes, writeFixes } from "../workspace/fix-input.ts";
import { planRun } from "../workspace/plan-run.ts";

const WEIGHTS = "0123ABCD".repeat(200_000);
const constant = (name) =>
  `${name} = "tf.Const"() {value = dense<"0x${WEIGHTS}"> : tensor<200000xf32>} : () -> tensor<200000xf32>`;
const model = (op, body) =>
  [
    "// Größe 😀",
    "func.func @f(%n: tensor<4xi32>) {",
    `  ${constant("%0")} %1 = "${op}"(%0) {note = "é"} : (tensor<200000xf32>) -> tensor<200000xf32> // é`,
    `  ${constant("%2")}`,
    ...body,
    "  return",
    "}",
  ].join("\n");
const BROKEN = model("tf.Sigmod", ["  %3 = stablehlo.sine %n : tensor<4xi32> // é"]);
const MENDED = model("tf.Sigmoid", [
  "  %n_f32 = stablehlo.convert %n : (tensor<4xi32>) -> tensor<4xf32>",
  "  %v3_f32 = stablehlo.sine %n_f32 : tensor<4xf32> // é",
  "  %3 = stablehlo.convert %v3_f32 : (tensor<4xf32>) -> tensor<4xi32>",
]);

const small = (op) =>
  `func.func @f(%x: tensor<f32>) {\n  %0 = "${op}"(%x) : (tensor<f32>) -> tensor<f32>\n  return\n}\n`;
const [SLIP, RIGHT] = [small("tf.Sigmod"), small("tf.Sigmoid")];

const EIGHT_BIT = {
  "UTF-8": (text) => Buffer.from(text),
  "a byte-order mark and CRLF": (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`),
  "bytes that are not UTF-8": (text) => Buffer.from(text.replace("😀", "\xf0\x9f\xff"), "latin1"),
};
const ENCODINGS = {
  ...EIGHT_BIT,
  "lone returns": (text) => Buffer.from(text.replaceAll("\n", "\r")),
  "UTF-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "big-endian UTF-16 without a mark": (text) => Buffer.from(text, "utf16le").swap16(),
};

test("only the fixed bytes change, whatever the encoding, and a second run changes none", () => {
  const encodings = Object.entries(ENCODINGS);
  const project = testProject(Object.fromEntries(encodings.map(([name, encode]) => [`${name}.mlir`, encode(BROKEN)])));
  for (const said of ["made 12 fixes in 6 files", "made no fix"]) {
    expect(project.run(["--unsafe-fixes"])).toMatchObject({ status: 0, stderr: `mlir-lint: ${said}\n` });
    for (const [name, encode] of encodings)
      expect(readFileSync(project.path(`${name}.mlir`)).equals(encode(MENDED)), name).toBe(true);
  }
}, 60_000);

test("--diff prints a patch of the file's own lines, and writes nothing", () => {
  const encode = EIGHT_BIT["a byte-order mark and CRLF"];
  const project = testProject({ "a.mlir": encode(BROKEN) });
  const { status, stdout } = project.run(["--diff", "--unsafe-fixes"]);
  expect(status).toBe(1);
  expect(stdout.startsWith("--- a/a.mlir\n+++ b/a.mlir\n@@ -1,7 +1,9 @@\n")).toBe(true);
  expect(applyPatch(project.read("a.mlir"), stdout) === encode(MENDED).toString()).toBe(true);
  expect(project.read("a.mlir") === encode(BROKEN).toString()).toBe(true);
});

test("a patch has a hunk for each distant change, and reads standard input", () => {
  const text = ["f", "g", "h"]
    .map((name) => `// mlir-lint-disable-next-line\n${SLIP.replace("@f", `@${name}`)}`)
    .join("\n".repeat(8));
  const { stdout } = testProject().run(["--diff", "-"], { input: text.replaceAll("next-line", "next-line op/rank") });
  expect(stdout.match(/^@@.*/gm)).toEqual(["@@ -1,6 +1,5 @@", "@@ -11,9 +10,8 @@", "@@ -24,8 +22,7 @@"]);
});

test("--fix makes only the safe fixes, and the report counts the rest", () => {
  const project = testProject({ "a.mlir": BROKEN });
  expect(project.run([]).stdout).toContain("1 finding can be fixed with --fix, and 1 more with --unsafe-fixes");
  const { status, stdout } = project.run(["--fix"]);
  expect(status).toBe(1);
  expect(stdout).toContain("1 finding can be fixed with --unsafe-fixes");
  expect(project.read("a.mlir") === BROKEN.replace("tf.Sigmod", "tf.Sigmoid")).toBe(true);
});

test("JSON and SARIF carry the edits, in columns that count the payloads", () => {
  const project = testProject({ "a.mlir": BROKEN });
  const column = BROKEN.split("\n")[2].indexOf("tf.Sigmod") + 1;
  const endColumn = column + "tf.Sigmod".length;
  expect(JSON.parse(project.run(["--format", "json"]).stdout).files[0].diagnostics[0].fix).toEqual({
    safety: "safe",
    message: "write tf.Sigmoid",
    edits: [{ line: 3, column, endLine: 3, endColumn, text: "tf.Sigmoid" }],
  });
  const { results } = JSON.parse(project.run(["--format", "sarif"]).stdout).runs[0];
  expect(results.at(-1).fixes[0].artifactChanges[0].replacements).toEqual([
    {
      deletedRegion: { startLine: 3, startColumn: column, endLine: 3, endColumn },
      insertedContent: { text: "tf.Sigmoid" },
    },
  ]);
});

test("the mode and a symbolic link stay, and a file with hard links is refused", () => {
  const project = testProject({ "real.txt": SLIP, "shared.mlir": SLIP });
  chmodSync(project.path("real.txt"), 0o640);
  symlinkSync("real.txt", project.path("link.mlir"));
  linkSync(project.path("shared.mlir"), project.path("other.txt"));
  const { status, stderr } = project.run(["--fix", "shared.mlir", "link.mlir"]);
  expect([status, project.read("real.txt"), project.read("shared.mlir")]).toEqual([2, RIGHT, SLIP]);
  expect(stderr).toContain("shared.mlir was not fixed: it has other hard links");
  expect(lstatSync(project.path("link.mlir")).isSymbolicLink()).toBe(true);
  expect(statSync(project.path("real.txt")).mode & 0o777).toBe(0o640);
});

const otherGroup = process.getuid?.() === 0 ? 50 : process.getgroups?.().find((id) => id !== process.getegid());

test.runIf(otherGroup !== undefined)("a fixed file stays in its group", () => {
  const project = testProject({ "a.mlir": SLIP });
  chownSync(project.path("a.mlir"), -1, otherGroup);
  project.run(["--fix"]);
  expect([project.read("a.mlir"), statSync(project.path("a.mlir")).gid]).toEqual([RIGHT, otherGroup]);
});

test("a patch names the file behind a symbolic link, once, and --diff says which models it passed over", () => {
  const project = testProject({ "real.mlir": SLIP, "model.tflite": "" });
  symlinkSync("real.mlir", project.path("link.mlir"));
  const { stdout, stderr } = project.run(["--diff"]);
  expect(stdout.match(/^--- .*/gm)).toEqual(["--- a/real.mlir"]);
  expect(stderr).toContain("the patch holds 1 fix in 1 file");
  expect(stderr).toContain("Passed over 1 .tflite file");
});

test("a file that changed since it was read is left as it now is", async () => {
  const project = testProject({ "a.mlir": SLIP });
  const { inputs } = await planRun([project.path("a.mlir")], { override: {}, config: false });
  const { fixes } = await planFixes(inputs[0], new Run(), false);
  writeFileSync(project.path("a.mlir"), `// new\n${SLIP}`);
  expect(() => writeFixes(fixes)).toThrow("it changed while it was being linted");
  expect([project.read("a.mlir"), readdirSync(project.folder)]).toEqual([`// new\n${SLIP}`, ["a.mlir"]]);
});

test("a packed file has no fixes, and is never rewritten", () => {
  const project = testProject({ "a.mlir": gzipSync(SLIP) });
  const [file] = JSON.parse(project.run(["--unsafe-fixes", "--format", "json"]).stdout).files;
  expect(file.diagnostics.map(({ rule, fix }) => [rule, fix])).toEqual([["op/misspelt-tf-op", undefined]]);
  expect(readFileSync(project.path("a.mlir"))).toEqual(gzipSync(SLIP));
});

test("pass logs and dump folders are never rewritten, nor is standard input", () => {
  const files = {
    "log.mlir": `// -----// IR Dump After CSE (cse) //----- //\n${SLIP}`,
    "00000001.main.CSEPass_after.mlir": SLIP,
  };
  const project = testProject(files);
  expect(project.run(["--unsafe-fixes"]).stdout).toContain("2 warnings");
  for (const [name, text] of Object.entries(files)) expect(project.read(name)).toBe(text);
  expect(project.run(["--fix", "-"], { input: SLIP })).toMatchObject({ status: 2, stdout: "" });
});

test("a report works out the fixes of a file's first 1,000 findings, and --fix makes them all", () => {
  const op = (_, at) => `  %r${at} = "tf.Neg"(%x) {T = f16} : (tensor<f32>) -> tensor<f32>\n`;
  const text = `func.func @f(%x: tensor<f32>) {\n${Array.from({ length: 1002 }, op).join("")}  return\n}\n`;
  const { run, read } = testProject({ "a.mlir": text });
  expect(run(["a.mlir"]).stdout).toContain("1,000 findings can be fixed with --fix. 2 more may have fixes");
  run(["--fix", "a.mlir"]);
  expect(read("a.mlir")).toBe(text.replaceAll("f16", "f32"));
});
