import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { COMMAND } from "../tools/testing/command.ts";
import { CLEAN, faulty, testProject } from "../tools/testing/test-project.ts";
import { Progress, usesColor } from "./terminal.ts";

const SHORT = ["--format", "short"];
const places = ({ stdout }) => stdout.match(/^\S+ \w+/gm) ?? [];

describe("exit codes", () => {
  test("are 0 when clean and 1 with errors, and the current folder is the default", () => {
    const { run } = testProject({ "good/a.mlir": CLEAN, "bad/b.mlir": faulty() });
    expect(run(["check", "good"])).toEqual({
      status: 0,
      stdout: "No errors or warnings in 1 file. 2 ops checked, 0 not checked.\n",
      stderr: "",
    });
    expect(run([])).toMatchObject({ status: 1, stdout: expect.stringContaining("--> bad/b.mlir:2:"), stderr: "" });
  });

  test("count warnings only above --max-warnings", () => {
    const { run } = testProject({ "a.mlir": faulty() });
    const asWarning = ["--rule", "ir/*=warning"];
    expect([run(asWarning).status, run([...asWarning, "--max-warnings", "1"]).status]).toEqual([0, 0]);
    expect(run([...asWarning, "--max-warnings", "0"])).toMatchObject({
      status: 1,
      stderr: "mlir-lint: 1 warning, but --max-warnings allows 0\n",
    });
  });

  test("count unchecked ops only above --max-unchecked, and the summary names them", () => {
    const { run } = testProject({ "a.mlir": '"acme.op"() : () -> ()\n"acme.op"() : () -> ()\nacme.custom 1\n' });
    expect(run(["--max-unchecked", "3"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(
        "3 not checked (2 in no table, 1 in an unknown syntax): acme.op (2), acme.custom.",
      ),
    });
    expect(run(["--max-unchecked", "2"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("3 unchecked ops, but --max-unchecked allows 2"),
    });
  });

  test("an empty pipe is a warning, and an empty file is clean", () => {
    const { run } = testProject({ "a.mlir": "" });
    expect(run(["-", ...SHORT], { input: "\n" })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("input/empty"),
    });
    expect(run(["-", "--rule", "input/empty=error"]).status).toBe(1);
    expect(run(SHORT).stdout).toBe("");
  });

  test("are 2 for an unreadable input, which stops no other", () => {
    const { run } = testProject({ "a.mlir": Buffer.from([0, 0, 1, 2, 3]), "b.mlir": faulty() });
    const { status, stdout, stderr } = run(["--format", "json", "gone.mlir", "a.mlir", "b.mlir"]);
    expect(status).toBe(2);
    expect(stderr).toBe(
      "mlir-lint: gone.mlir: no such file or folder\nmlir-lint: a.mlir: it is a binary file, not text MLIR\n",
    );
    expect(JSON.parse(stdout).files.map(({ diagnostics }) => diagnostics[0].rule)).toEqual([
      "input/unreadable",
      "input/unreadable",
      "ir/return-type",
    ]);
  });

  test.each([
    [["--formt", "json"], "Did you mean --format?"],
    [["--target", "tflit"], 'did you mean "tflite"?'],
    [["--rule", "ir/retrun-type=off"], 'did you mean "ir/return-type"?'],
    [["--rule", "ir/return-type"], "ID=off|note|warning|error"],
    [["--max-warnings", "few"], "whole number"],
    [["--update-baseline"], "needs --baseline FILE"],
    [["--config", "gone.json"], "gone.json: no such file"],
    [["--output", "a.mlir"], "would overwrite the input"],
    [["--output", "empty"], "cannot write empty: it is a folder"],
    [["--output", "a.mlir/report"], "a file stands where a folder should"],
    [["--output", ""], "the path is empty"],
    [["--format", "a\x1B[2J\n::b ##[c]"], "'a\\x1B[2J\\x0A::b #\\x23[c]' is invalid"],
    [["rulse", "--format", "short"], 'did you mean the command "rules"?'],
    [["--format", "short", "types"], 'the command "types" must come before any flag'],
    [["empty"], "no .mlir file found in empty"],
    [["explain", "ir/retrun-type"], 'did you mean "ir/return-type"?'],
  ])("are 2 for %j", (args, message) => {
    const { run } = testProject({ "a.mlir": CLEAN, "empty/notes.txt": "" });
    expect(run(args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });
});

describe("input and output", () => {
  test("standard input is read, with columns right after a long payload", () => {
    const line = `%w = "a.const"() {v = dense<"0x${"00".repeat(800_000)}"> : tensor<800000xi8>} : () -> i1 "a.use"(%gone) : (i1) -> ()`;
    const { run } = testProject();
    expect(places(run([...SHORT, "-"], { input: line }))).toEqual([
      "<stdin>:1:6: note",
      `<stdin>:1:${line.indexOf("%gone") + 1}: error`,
    ]);
    expect(places(run([...SHORT, "-", "--stdin-filename", "m.mlir"], { input: faulty() }))[0]).toMatch(/^m\.mlir:2:/);
  });

  test("a folder of pass dumps is one pass log", () => {
    const lone = "func.func @g() {\n  call @elsewhere() : () -> ()\n  return\n}";
    const { run } = testProject({
      "dumps/f.before_all.mlir": CLEAN,
      "dumps/00000009.CSE_after.mlir": lone,
      "dumps/0000000a.f.Narrow_before.mlir": CLEAN,
      "dumps/0000000a.f.Narrow_after.mlir": faulty(),
      "dumps/00000010.f.Last_before.mlir": faulty(),
      "other/00000000.f.First_before.mlir": faulty(),
    });
    const { files } = JSON.parse(run(["--format", "json"]).stdout);
    expect(files.map(({ diagnostics }) => diagnostics.map(({ notes }) => notes.at(-1).message).join())).toEqual([
      ...["", "", "", "first appears after pass Narrow", ""],
      "first appears before pass First",
    ]);
  });

  test("a tree of pass dumps is one pass log", () => {
    const after = (pass, text) => `// -----// IR Dump After ${pass} //----- //\n${text}`;
    const { run } = testProject({
      "tree/builtin_module_m/9_first.mlir": after("First", `module {\n${CLEAN}}\n`),
      "tree/builtin_module_m/func_func_f/9_0_narrow.mlir": after("Narrow", faulty()),
      "tree/builtin_module_m/10_last.mlir": after("Last", `module {\n${faulty()}}\n`),
    });
    const { files } = JSON.parse(run(["--format", "json"]).stdout);
    const notes = files.map(({ diagnostics }) => diagnostics.map(({ notes }) => notes.at(-1).message).join());
    expect(notes).toEqual(["", "first appears after pass Narrow", ""]);
  });

  test("a closed pipe ends quietly, with the lint's own exit code", () => {
    const { folder } = testProject({ "a.mlir": Array.from({ length: 3000 }, (_, n) => faulty(`f${n}`)).join("") });
    const script = '{ "$0" "$1"; echo "exit $?" >&2; } | head -n 1';
    const { stdout, stderr } = spawnSync("sh", ["-c", script, process.execPath, COMMAND], {
      cwd: folder,
      encoding: "utf8",
    });
    expect([stdout.split("\n").length, stderr]).toEqual([2, "exit 1\n"]);
  });

  test("colour follows the flag, FORCE_COLOR, NO_COLOR and the terminal, in that order", () => {
    expect([
      usesColor(false, { FORCE_COLOR: "1" }, true),
      usesColor(undefined, { FORCE_COLOR: "1", NO_COLOR: "1" }, false),
      usesColor(undefined, { FORCE_COLOR: "0" }, true),
      usesColor(undefined, { NO_COLOR: "1" }, true),
      usesColor(undefined, { NO_COLOR: "" }, true),
      usesColor(undefined, { TERM: "dumb" }, true),
      usesColor(undefined, { CI: "true" }, false),
    ]).toEqual([false, true, false, false, true, false, false]);
    const { run } = testProject({ "a.mlir": faulty() });
    expect([run(["--color"]), run(["--color", ...SHORT])].map(({ stdout }) => stdout.includes("\x1B["))).toEqual([
      true,
      false,
    ]);
  });

  test("progress shows only on a terminal, and is wiped", () => {
    const drawn = (isTTY) => {
      const written = [];
      const progress = new Progress(9, { isTTY, columns: 80, write: (text) => written.push(text) }, {});
      progress.show(2, "big.mlir", () => true);
      progress.clear();
      return written;
    };
    expect([drawn(true), drawn(false)]).toEqual([["\r\x1B[KLinting 3 of 9: big.mlir", "\r\x1B[K"], []]);
  });
});

describe("config files", () => {
  const files = {
    "mlir-lint.json": `{
      "rules": { "ir/return-type": "warning" },
      "ignore": ["vendor"],
      "overrides": [{ "files": ["strict/*.mlir"], "rules": { "ir/return-type": "error" } }]
    }`,
    "own/mlir-lint.json": '{ "rules": { "ir/*": "note" } }',
    ...Object.fromEntries(["a", "own/b", "strict/c", "vendor/d"].map((name) => [`${name}.mlir`, faulty()])),
  };
  const levels = (result) => places(result).map((place) => place.replace(/\.mlir\S*/, ""));

  test("the nearest governs each file, with its overrides and ignored paths", () => {
    const { run } = testProject(files);
    expect(levels(run(SHORT))).toEqual(["a warning", "own/b note", "strict/c error"]);
    expect(levels(run([...SHORT, "c.mlir", "../a.mlir"], { cwd: "strict" }))).toEqual(["c error", "../a warning"]);
    expect(run([...SHORT, "vendor/d.mlir"])).toMatchObject({ status: 0, stdout: "" });
  });

  test("flags win over them, name another, or turn them off", () => {
    const { run } = testProject(files);
    expect(levels(run([...SHORT, "--rule", "ir/return-type=off"]))).toEqual([]);
    expect(levels(run([...SHORT, "--config", "own/mlir-lint.json", "a.mlir"]))).toEqual(["a note"]);
    expect(levels(run([...SHORT, "--no-config", "a.mlir", "vendor"]))).toEqual(["a error", "vendor/d error"]);
  });

  test("a fault in one stops the run before any report", () => {
    const { run } = testProject({ ...files, "own/mlir-lint.json": '\uFEFF{ "rule": {} }' });
    const stderr = 'mlir-lint: own/mlir-lint.json:1:3: there is no key "rule"; did you mean "rules"?\n';
    expect(run([])).toEqual({ status: 2, stdout: "", stderr });
  });
});

describe("help", () => {
  const output = (...args) => testProject().run(args);

  test("--help has the flags of check and examples, and --version the tables' versions", () => {
    expect(output("--help")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/explain.*--baseline.*Examples:/s),
    });
    expect(output("--version").stdout).toMatch(/^mlir-lint \d+\.\d+\.\d+\n.*TensorFlow \d.*StableHLO/s);
  });

  test("rules and explain come from the rule objects", () => {
    const rule = JSON.parse(output("rules", "--format", "json").stdout).rules.find(
      ({ id }) => id === "config/banned-type",
    );
    expect(output("rules").stdout).toMatch(/^config\/banned-type +error +No value/m);
    const explained = output("explain", rule.id).stdout.replace(/\s+/g, " ");
    for (const part of [rule.why, rule.examples.failing, rule.examples.passing, "types (default [])"]) {
      expect(explained).toContain(part.replace(/\s+/g, " "));
    }
  });
});
