import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Ajv from "ajv";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { program } from "../../cli/program.ts";
import { parseConfig } from "../../config/parse-config.ts";
import { SourceText } from "../../source/source-text.ts";
import { generatedDocs } from "./generated-docs.ts";
import { orphanedPages } from "./rule-pages.ts";

const read = (path) => readFileSync(path, "utf8");

test("the rule reference, the config schema and the README's output are current: `npm run docs` writes them", () => {
  const stale = Object.entries(generatedDocs()).filter(([path, text]) => !existsSync(path) || read(path) !== text);
  expect(stale.map(([path]) => path)).toEqual([]);
});

test("no page describes a rule that does not exist", () => {
  expect(orphanedPages()).toEqual([]);
});

test("the README's example has an all-reduce and a quantization fault", () => {
  expect(read("README.md").match(/(?<=^error\[)[\w-]+/gm)).toEqual(["all-reduce", "quant"]);
});

test("the published schema and the linter agree on the documented config, and on a misspelt one", () => {
  const [, example] = /```jsonc\n(.*?)```/s.exec(read("docs/configuration.md"));
  const isValid = new Ajv().compile(JSON.parse(read("docs/mlir-lint.schema.json")));
  expect(parseConfig(new SourceText("example", example)).base.targets).toEqual(["tflite"]);
  expect(isValid(parse(example))).toBe(true);
  expect(isValid(parse(example.replace("bias-scale", "bias-scales")))).toBe(false);
});

test.each([
  [{ "op/tfl-*": "off", "*/element-type": "note", "all-*/*": "error", "prec*": "off", "*": "error" }, true],
  [{ "op/tfl-*": "warn" }, false],
  [{ "op/tfl-*": { severity: "off" } }, false],
  [{ "op/*-count": "off" }, false],
  [{ "op/tfl-": "off" }, false],
])("the published schema and the linter agree on the patterns %j", (rules, valid) => {
  const isValid = new Ajv().compile(JSON.parse(read("docs/mlir-lint.schema.json")));
  for (const config of [{ rules }, { overrides: [{ files: ["a"], rules }] }]) {
    const parsing = expect(() => parseConfig(new SourceText("c.json", JSON.stringify(config))));
    expect(isValid(config)).toBe(valid);
    (valid ? parsing.not : parsing).toThrow();
  }
});

test("every flag of check is documented", () => {
  const { options } = program.commands.find((command) => command.name() === "check");
  const usage = read("docs/usage.md");
  expect(options.filter(({ long, hidden }) => !hidden && !usage.includes(`\`${long}`)).map(({ long }) => long)).toEqual(
    [],
  );
});

test("every link between pages leads somewhere", () => {
  const pages = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)].filter((path) =>
    path.endsWith(".md"),
  );
  const targets = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\(([\w./-]+)(?:#[\w-]+)?\)/g)].map(([, target]) => join(dirname(page), target)),
  );
  expect(targets.filter((path) => !existsSync(path))).toEqual([]);
});
