import { expect, test } from "vitest";
import { lintText } from "../api/index.ts";
import { ruleSetting } from "../cli/flag-values.ts";
import { tflAxis } from "../passes/op/tfl-axis.ts";
import { matchesRule, unknownRule } from "./rule-patterns.ts";

const findings = (text, rules = {}) =>
  lintText(text, { rules }).diagnostics.map(({ rule, severity }) => `${severity} ${rule}`);

const FROM_WIDEST = ["*", "o*", "op/*", "*/tfl-*", "op/tfl-*", "op/tfl-axis*", "*/tfl-axis", "op/tfl-axis"];

test.each([...FROM_WIDEST, "op", "*/*", "o*/t*"])("%s matches op/tfl-axis", (pattern) => {
  expect(matchesRule(pattern, "op/tfl-axis")).toBe(true);
});

test.each(["", "o", "op/", "op/tfl", "op/tf-*", "op/*-axis", "*/axis", "tfl-*", "op/tfl-axis/*", "op/tfl.*", "**"])(
  '"%s" does not match op/tfl-axis',
  (pattern) => expect(matchesRule(pattern, "op/tfl-axis")).toBe(false),
);

test("in a config, the more specific of two patterns wins in either order", () => {
  for (const [at, narrow] of FROM_WIDEST.entries()) {
    for (const wide of FROM_WIDEST.slice(0, at)) {
      expect(findings(tflAxis.examples.failing, { [wide]: "off", [narrow]: "note" })).toEqual(["note op/tfl-axis"]);
      expect(findings(tflAxis.examples.failing, { [narrow]: "note", [wide]: "off" })).toEqual(["note op/tfl-axis"]);
    }
  }
});

test("a flag takes a pattern, unless it matches nothing", () => {
  expect(ruleSetting("op/tfl-*=off")).toEqual({ pattern: "op/tfl-*", severity: "off" });
  expect(() => ruleSetting("op/zzz-*=off")).toThrow('There is no rule "op/zzz-*"');
});

test("a comment disables the rules that its pattern matches, and no others", () => {
  const disabling = (pattern) => findings(`// mlir-lint-disable-file ${pattern}\n${tflAxis.examples.failing}`).join();
  expect(disabling("op/tfl-*")).toBe("");
  expect(disabling("op/tf-*")).toMatch(/input\/unused-suppression/);
  expect(disabling("op/tf-*")).toMatch(/error op\/tfl-axis/);
  expect(disabling("op/zzz-*")).toMatch(/input\/invalid-suppression/);
});

test.each([
  ["op/tfll-*", 'did you mean "op/tfl-*"?'],
  ["op/tfl-", 'did you mean "op/tfl-*"?'],
  ["precison/*", 'did you mean "precision/*"?'],
  ["op/*-count", "a * may only end the group or the name"],
])("%s gets a hint", (pattern, hint) => expect(unknownRule(pattern)).toContain(hint));
