import { expect, test } from "vitest";
import { builtinDialects } from "../dialects/dialects.ts";
import { SourceText } from "../source/source-text.ts";
import { pathMatcher } from "./globs.ts";
import { mergeOverrides } from "./overrides.ts";
import { parseConfig } from "./parse-config.ts";

const parse = (text) => parseConfig(new SourceText("c.json", text));

test("takes comments and trailing commas, and a rule wins over its group in any order", () => {
  const { base } = parse(`{ // ours
    "targets": ["cpu"], "bans": { "types": ["f64"] },
    "rules": { "ir/return-type": { "severity": "warning" }, "ir/*": "off", },
  }`);
  const { targets, severities, ruleOptions } = mergeOverrides([base], builtinDialects);
  expect(targets).toEqual(["cpu"]);
  expect([severities.get("ir/return-type"), severities.get("ir/use-type")]).toEqual(["warning", "off"]);
  expect(ruleOptions.get("config/banned-type")).toEqual({ types: ["f64"] });
});

test.each([
  ['{\n  "tragets": []\n}', 'c.json:2:3: there is no key "tragets"; did you mean "targets"?'],
  [
    '{"overrides": [{"files": [], "bans": {"type": []}}]}',
    'c.json:1:39: there is no key "type"; did you mean "types"?',
  ],
  [
    '{"rules": {"ir/retrun-type": "off"}}',
    'c.json:1:12: there is no rule "ir/retrun-type"; did you mean "ir/return-type"?',
  ],
  ['{"rules": {"return-type": "off"}}', 'c.json:1:12: there is no rule "return-type"; did you mean "ir/return-type"?'],
  [
    '{"rules": {"config/banned-op": {"options": {"op": []}}}}',
    'c.json:1:45: there is no key "op"; did you mean "ops"?',
  ],
  ['{"rules": {"ir/use-type": {"options": {"n": 1}}}}', 'c.json:1:40: there is no key "n"; this rule has no options'],
  [
    '{"rules": {"ir/use-type": "warn"}}',
    'c.json:1:27: "ir/use-type": expected one of off, note, warning, error, but found "warn"',
  ],
  ['{"targets": ["cpu", "tflit"]}', /^c\.json:1:21: "targets": expected one of cpu, .* did you mean "tflite"\?$/],
  ['{"targets": "cpu"}', 'c.json:1:13: "targets": expected a list, but found "cpu"'],
  ['{"bans": {"types": ["float64"]}}', 'c.json:1:21: "float64" is not how MLIR spells a type'],
  ['{"overrides": [{"preset": "verifier"}]}', 'c.json:1:16: "files" is missing'],
  ['{"preset": "verifier"\n "targets": []}', "c.json:2:2: this is not valid JSON: comma expected"],
  ['{"bans": ["f64"]}', 'c.json:1:10: "bans": expected an object, but found a list'],
  ['{"rules": {"ir/use-type": ["off"]}}', 'c.json:1:27: "ir/use-type": expected an object, but found a list'],
  ['{"targets": {"cpu": true}}', 'c.json:1:13: "targets": expected a list, but found an object'],
  ['{"targets": null}', 'c.json:1:13: "targets": expected a list, but found null'],
  ["[]", "c.json:1:1: expected an object of settings"],
  ['{"ignor": [],\n"preset": 1}', /^c\.json:1:2: .*\nc\.json:2:11: /],
])("points to the fault in %s", (text, message) => expect(() => parse(text)).toThrow(message));

test("refuses nesting that would exhaust the stack", () => {
  expect(() => parse("[".repeat(1e5))).toThrow("c.json:1:501: this is not valid JSON: it is nested more than 500");
});

test("parentheses in a glob are those of a name, unless they hold alternatives", () => {
  const paths = ["m (old)/a.mlir", "m old/a.mlir", "a (1).mlir", "b.mlir"];
  const matching = (...globs) => paths.filter(pathMatcher(globs));
  expect(matching("m (old)", "* (1).mlir")).toEqual(["m (old)/a.mlir", "a (1).mlir"]);
  expect([matching("(b|c).mlir"), matching("@(b).mlir")]).toEqual([["b.mlir"], ["b.mlir"]]);
});

test("globs work as in a .gitignore", () => {
  const paths = ["a.mlir", "old/a.mlir", "m/old/b.mlir", "m/old/keep.mlir", "m/c.tmp.mlir"];
  const matching = (...globs) => paths.filter(pathMatcher(globs));
  expect(matching("old", "!keep.mlir")).toEqual(["old/a.mlir", "m/old/b.mlir"]);
  expect(matching("./old/", "*.{tmp,bak}.mlir")).toEqual(["old/a.mlir", "m/c.tmp.mlir"]);
  expect([matching("."), matching("./")]).toEqual([paths, paths]);
  expect(matching("/a.mlir", "m/**/b.mlir")).toEqual(["a.mlir", "m/old/b.mlir"]);
});
