import { expect, test } from "vitest";
import { defaultSettings } from "../config/settings.ts";
import { SourceText } from "../source/source-text.ts";
import { lintSource } from "./lint-source.ts";

const lint = (text, settings = {}) =>
  lintSource(new SourceText("test.mlir", text), { ...defaultSettings, ...settings }).diagnostics;

const SHARED_ALIAS = "!t = f32\n// -----\nfunc.func private @f(!t)\n";

test.each([
  ["// RUN: acme-opt %s | FileCheck %s", {}, []],
  ["// RUN: acme-opt %s \\\n// RUN:   --split-input-file", {}, ["syntax/alias"]],
  ["// RUN: ROUNDTRIP", {}, ["syntax/alias"]],
  ["// RUN: acme-opt %s", { splitInputFile: true }, ["syntax/alias"]],
  ["", {}, ["syntax/alias"]],
])("after %j with %j, a marker leads to %j", (header, settings, rules) => {
  expect(lint(`${header}\n${SHARED_ALIAS}`, settings).map(({ rule }) => rule)).toEqual(rules);
});

test("only an error that the split has caused names the flag", () => {
  const found = lint(`${SHARED_ALIAS}func.func private @g(!missing)\n`);
  expect(found.map(({ help }) => /--no-split-input-file/.test(help))).toEqual([true, false]);
});

test("the files that split-file unpacks are modules of their own, or no MLIR at all", () => {
  const text = [
    "// RUN: split-file %s %t",
    "//--- first.mlir",
    "func.func private @f(f32)",
    "//--- driver.c",
    "int main(void) {",
    "}",
    "//--- second",
    "func.func private @f(!missing)",
  ].join("\n");
  expect(lint(text).map(({ rule }) => rule)).toEqual(["syntax/alias"]);
});
