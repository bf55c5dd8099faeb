import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { CLEAN, faulty, testProject } from "../tools/testing/test-project.ts";
import * as api from "./index.ts";

test("exports two functions and no more", () => expect(Object.keys(api).sort()).toEqual(["lintFiles", "lintText"]));

test("the example in the docs runs against the built package", () => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync("docs/api.md", "utf8"));
  const { folder, path } = testProject({ "example.mjs": example, "models/a.mlir": faulty() });
  mkdirSync(path("node_modules"));
  symlinkSync(resolve("."), path("node_modules/mlir-lint"), "junction");
  const { status, stdout, stderr } = spawnSync(process.execPath, ["example.mjs"], { cwd: folder, encoding: "utf8" });
  expect({ status, stdout, stderr }).toEqual({ status: 1, stdout: /; \/\/ (.*\n)/.exec(example)[1], stderr: "" });
});

test("lintText takes settings, and refuses wrong ones", () => {
  const { diagnostics, coverage } = api.lintText(CLEAN, { bans: { types: ["f32"] } });
  expect(diagnostics).toMatchObject([{ rule: "config/banned-type", line: 1, column: 14, endColumn: 16 }]);
  expect(coverage).toEqual({ ops: 2, unread: 0, unchecked: 0, uncheckedOps: {} });
  expect(() => api.lintText(CLEAN, { target: ["cpu"] })).toThrow('there is no key "target"; did you mean "targets"?');
  expect(() => api.lintText(Buffer.from(CLEAN))).toThrow("as a string");
});

test("lintText takes any line ending, as the command does", () => {
  for (const ending of ["\n", "\r\n", "\r"]) {
    const { diagnostics } = api.lintText(`\uFEFF// a comment\n${faulty()}`.replaceAll("\n", ending));
    expect(diagnostics).toMatchObject([{ rule: "ir/return-type", line: 3 }]);
  }
});

test.each([
  ["a.mlir", {}, "a list of one or more paths"],
  [[], {}, "a list of one or more paths"],
  [[1], {}, "as strings"],
  [["a.mlir"], null, "settings as an object"],
  [["a.mlir"], "tflite", "settings as an object"],
  [["a.mlir"], { config: true }, '"config": expected the path'],
])("lintFiles refuses %j with %j", (paths, settings, message) =>
  expect(api.lintFiles(paths, settings)).rejects.toThrow(message),
);

test("lintFiles follows the nearest config, and reports what it cannot read", async () => {
  const { path } = testProject({ "mlir-lint.json": '{"rules": {"ir/*": "warning"}}', "a.mlir": faulty() });
  const found = async (settings) =>
    (await api.lintFiles([path("a.mlir"), path("gone.mlir")], settings)).map(
      ({ diagnostics: [first] }) => `${first.severity} ${first.rule}`,
    );
  expect(await found()).toEqual(["warning ir/return-type", "error input/unreadable"]);
  expect((await found({ config: false }))[0]).toBe("error ir/return-type");
});
