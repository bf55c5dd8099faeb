import { spawn } from "node:child_process";
import { once } from "node:events";
import { lstatSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { COMMAND } from "../tools/testing/command.ts";
import { CLEAN, faulty, testProject } from "../tools/testing/test-project.ts";

const USE = ["--baseline", "ci/base.json", "--format", "short"];
const UPDATE = [...USE, "--update-baseline"];

function baselined(files) {
  const project = testProject(files);
  expect(project.run(UPDATE)).toMatchObject({ status: 0, stdout: "" });
  const paths = () => JSON.parse(project.read("ci/base.json")).findings.map(({ path }) => path);
  return { ...project, paths };
}

test("lists findings by what they are, relative to itself, and leaves no other file", () => {
  const { read, path } = baselined({ "m/a.mlir": `${faulty()}// -----\n${faulty()}` });
  expect(JSON.parse(read("ci/base.json"))).toEqual({
    version: 1,
    findings: [
      {
        path: "../m/a.mlir",
        rule: "ir/return-type",
        symbol: "f",
        op: "func.return",
        types: "(tensor<f32>) -> ()",
        count: 2,
      },
    ],
  });
  expect(readdirSync(path("ci"))).toEqual(["base.json"]);
});

test("survives moved lines, renamed values, a new trace number and another current folder", () => {
  const { run, write } = baselined({ "m/a.mlir": faulty("__inference_step_31") });
  write("m/a.mlir", `\n\n${CLEAN}${faulty("__inference_step_472").replaceAll("%x", "%arg0")}`);
  expect(run(["--baseline", "../ci/base.json", "--format", "short"], { cwd: "m" })).toEqual({
    status: 0,
    stdout: "",
    stderr: "",
  });
});

test("reports a new finding, even one like an old one or in place of a fixed one", () => {
  const { run, write } = baselined({ "a.mlir": faulty() });
  write("a.mlir", `${faulty()}// -----\n${faulty()}`);
  expect(run(USE)).toMatchObject({ status: 1, stdout: expect.stringMatching(/^a\.mlir:6:[^\n]*\n$/) });
  write("a.mlir", faulty("other"));
  expect(run(USE).status).toBe(1);
});

test("reports the entries of fixed findings and deleted files as stale, until it is updated", () => {
  const { run, write, path, paths } = baselined({ "a.mlir": faulty(), "b.mlir": faulty(), "c.mlir": faulty() });
  write("a.mlir", CLEAN);
  rmSync(path("b.mlir"));
  const { status, stderr } = run([...USE, "a.mlir"]);
  expect(status).toBe(0);
  expect(stderr.match(/stale baseline entry: \S+/g)).toEqual([
    "stale baseline entry: ../a.mlir:",
    "stale baseline entry: ../b.mlir:",
  ]);
  run([...UPDATE, "a.mlir"]);
  expect(paths()).toEqual(["../c.mlir"]);
});

test("keeps the entries of a rule that did not run", () => {
  const { run, paths } = baselined({ "a.mlir": faulty() });
  expect(run([...USE, "--rule", "ir/*=off"]).stderr).toBe("");
  run([...UPDATE, "--rule", "ir/*=off"]);
  expect(paths()).toEqual(["../a.mlir"]);
});

test("is written through a link, which stays one", () => {
  const { run, write, path, paths } = baselined({ "a.mlir": faulty() });
  symlinkSync("base.json", path("ci/link.json"));
  write("b.mlir", faulty());
  run(["--baseline", "ci/link.json", "--update-baseline"]);
  expect(lstatSync(path("ci/link.json")).isSymbolicLink()).toBe(true);
  expect(paths()).toEqual(["../a.mlir", "../b.mlir"]);
});

test("opens in UTF-16 of either byte order", () => {
  const { run, read, write } = baselined({ "ä.mlir": faulty() });
  const bytes = Buffer.from(`\uFEFF${read("ci/base.json")}`, "utf16le");
  for (const content of [bytes, Buffer.from(bytes).swap16()]) {
    write("ci/base.json", content);
    expect(run(USE)).toEqual({ status: 0, stdout: "", stderr: "" });
  }
});

const scaled = (element) =>
  `func.func @f(%x: tensor<2x${element}>) -> tensor<f16> {\n  return %x : tensor<2x${element}>\n}\n`;

test.each([
  ["!quant.uniform<i8:f32, 0.5:3>", "!quant.uniform<i8:f32, 0.0123456:-7>"],
  ["!quant.uniform<i8<-127:127>:f32:0, {0.5, 0.25}>", "!quant.uniform<i8<-127:127>:f32:0, {0.125, 3.0}>"],
  ["!quant.calibrated<f32<-1.0:1.0>>", "!quant.calibrated<f32<-2.5:6.0>>"],
])("survives a recalibration of %s, but not another storage type", (before, after) => {
  const { run, write } = baselined({ "a.mlir": scaled(before) });
  write("a.mlir", scaled(after));
  expect(run(USE)).toEqual({ status: 0, stdout: "", stderr: "" });
  write("a.mlir", scaled("!quant.uniform<i16:f32, 0.5:3>"));
  expect(run(USE).status).toBe(1);
});

test("matches an entry that holds the scales, as the first release wrote it", () => {
  const types = "(tensor<2x!quant.uniform<i8:f32, 0.5:3>>) -> ()";
  const entry = { path: "../a.mlir", rule: "ir/return-type", symbol: "f", op: "func.return", types, count: 1 };
  const { run } = testProject({
    "a.mlir": scaled("!quant.uniform<i8:f32, 0.25>"),
    "ci/base.json": JSON.stringify({ version: 1, findings: [entry] }),
  });
  expect(run(USE)).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("never accepts a failed export, and keeps the entries of its last good one", () => {
  const { run, write, paths } = baselined({ "a.mlir": faulty() });
  write("a.mlir", "ValueError: no such layer\n");
  expect(run(UPDATE)).toMatchObject({ status: 1, stdout: expect.stringContaining("input/no-mlir") });
  expect(paths()).toEqual(["../a.mlir"]);
  expect(run(USE).status).toBe(1);
});

test("keeps what another run wrote while this one was linting", async () => {
  const { run, folder, paths, path } = baselined({ "a.mlir": CLEAN });
  const slow = spawn(process.execPath, [COMMAND, "-", "--stdin-filename", "a.mlir", ...UPDATE], { cwd: folder });
  // More than a pipe holds, so the run has opened the baseline by the time that this is written.
  await new Promise((written) => slow.stdin.write("\n".repeat(1 << 21), written));
  writeFileSync(path("b.mlir"), faulty());
  expect(run(["b.mlir", ...UPDATE]).status).toBe(0);
  slow.stdin.end(faulty());
  expect(await once(slow, "exit")).toEqual([0, null]);
  expect(paths()).toEqual(["../a.mlir", "../b.mlir"]);
});

test("never hides an unreadable input", () => {
  expect(testProject().run([...UPDATE, "gone.mlir"]).status).toBe(2);
});

test.each([
  [undefined, USE, "no such baseline; write it with --update-baseline"],
  ['{"version": 2, "findings": []}', USE, "has version 2, but this mlir-lint reads version 1"],
  ['{"findings": [\n<<<<<<< HEAD\n', USE, "base.json:2:1: this is not valid JSON: it has an unresolved merge conflict"],
  ['{"findings": [\n{},\n]}', USE, "base.json:3:1: this is not valid JSON: value expected"],
  ["\n", USE, "base.json:1:1: this is not valid JSON: the file is empty"],
  ["\0\0\x01\x02", USE, "base.json: it is a binary file, not JSON"],
  [
    '{"version": 1, "findings": [{"path": "a.mlir", "rule": "ir/x", "symbol": "", "op": "", "types": "", "count": 1}, {"path": "b.mlir"}]}',
    USE,
    'entry 2 is damaged: "rule" is missing, in {"path":"b.mlir"}',
  ],
  ['{"name": "some other file"}', UPDATE, "this is not a baseline"],
])("refuses the file %s", (content, args, message) => {
  const { run } = testProject({ "a.mlir": CLEAN, ...(content && { "ci/base.json": content }) });
  expect(run(args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});
