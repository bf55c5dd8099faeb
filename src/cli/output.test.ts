import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, linkSync, lstatSync, openSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { FORMATS } from "../report/formats.ts";
import { COMMAND } from "../tools/testing/command.ts";
import { CLEAN, faulty, testProject } from "../tools/testing/test-project.ts";

const JSON_TO = ["--format", "json", "--output"];

test("writes the format to a file, and pretty to the terminal", () => {
  const { run, read } = testProject({ "a.mlir": faulty() });
  expect(run(["--format", "sarif", "--output", "out/r.sarif"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^error\[ir/),
  });
  expect(JSON.parse(read("out/r.sarif")).runs[0].results).toHaveLength(1);
});

test.each(["link.txt", "hard.txt", "mlir-lint.json", "table.json", "base.json", ".gitignore"])(
  "spares %s, which the run reads",
  (name) => {
    const { run, read, path } = testProject({
      "a.mlir": CLEAN,
      ".gitignore": "build\n",
      "mlir-lint.json": '{ "dialects": ["table.json"] }',
      "table.json": '{ "format": 1, "ops": {} }',
      "base.json": '{ "version": 1, "findings": [] }',
    });
    symlinkSync("a.mlir", path("link.txt"));
    linkSync(path("a.mlir"), path("hard.txt"));
    const before = read(name);
    const { status, stderr } = run(["--baseline", "base.json", ...JSON_TO, name]);
    expect([status, stderr, read(name)]).toEqual([2, expect.stringContaining("would overwrite the input"), before]);
  },
);

test("spares the file that is standard input", () => {
  const { folder, path, read } = testProject({ "in.txt": "// no op yet\n" });
  const stdio = [openSync(path("in.txt"), "r"), "pipe", "pipe"];
  const { status } = spawnSync(process.execPath, [COMMAND, "-", ...JSON_TO, "in.txt"], { cwd: folder, stdio });
  expect([status, read("in.txt")]).toEqual([2, "// no op yet\n"]);
});

test.each([
  ["first.mlir", "// a model that is being written\n"],
  ["dump.txt", `I0101 exporting\n${CLEAN}`],
  ["op.txt", '%0 = "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>\n'],
  ["wide.txt", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
  ["model.bin", "\x1C\0\0\0TFL3\0\0\0\0"],
  ["model.hlo", "HloModule main\n"],
])("spares %s, which holds a model that the run does not read", (name, content) => {
  const { run, read } = testProject({ "a.mlir": CLEAN, [name]: content });
  const before = read(name);
  const { status, stderr } = run([...JSON_TO, name, "a.mlir"]);
  expect([status, stderr, read(name)]).toEqual([2, expect.stringContaining("holds a model"), before]);
});

test.each(FORMATS)("replaces an earlier %s report", (format) => {
  const { run } = testProject({ "a.mlir": `${faulty()}// -----\nmodule { [a]: module {\n` });
  const args = ["--format", format, "--output", "report"];
  expect([run(args).status, run(args).status]).toEqual([1, 1]);
});

test("keeps the mode of a report and a link to it, even one whose file is missing", () => {
  const { run, path, read } = testProject({ "a.mlir": CLEAN });
  symlinkSync("real.json", path("link.json"));
  run([...JSON_TO, "link.json"]);
  chmodSync(path("real.json"), 0o600);
  run([...JSON_TO, "link.json"]);
  expect(JSON.parse(read("real.json")).summary.files).toBe(1);
  expect([lstatSync(path("link.json")).isSymbolicLink(), statSync(path("real.json")).mode & 0o777]).toEqual([
    true,
    0o600,
  ]);
});

test("an interrupted run leaves the earlier report, and no other file", async () => {
  const { folder, read } = testProject({ "r.json": "earlier" });
  const child = spawn(process.execPath, [COMMAND, "-", ...JSON_TO, "r.json"], { cwd: folder });
  // More than a pipe holds, so the run is under way by the time that this is written.
  await new Promise((written) => child.stdin.write("\n".repeat(1 << 21), written));
  child.kill("SIGINT");
  await once(child, "exit");
  expect([read("r.json"), readdirSync(folder)]).toEqual(["earlier", ["r.json"]]);
});

const inShell = (folder, script) =>
  spawnSync("sh", ["-c", script, process.execPath, COMMAND], { cwd: folder, encoding: "utf8" });

test("a write that fails half-way leaves the earlier report, and no other file", () => {
  const { folder, read } = testProject({ "a.mlir": faulty(), "r.sarif": "earlier" });
  const { status, stderr } = inShell(folder, 'ulimit -f 1; "$0" "$1" --format sarif --output r.sarif');
  expect([status, stderr]).toEqual([2, expect.stringContaining("cannot write r.sarif")]);
  expect([read("r.sarif"), readdirSync(folder)]).toEqual(["earlier", ["a.mlir", "r.sarif"]]);
});

test("writes to a device or a pipe", () => {
  const { folder, run } = testProject({ "a.mlir": CLEAN });
  expect(run([...JSON_TO, "/dev/null"]).status).toBe(0);
  const { stdout } = inShell(folder, '"$0" "$1" --format json --output /dev/fd/3 3>&1 >/dev/null | cat');
  expect(JSON.parse(stdout).summary.files).toBe(1);
});
