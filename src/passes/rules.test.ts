import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parseExpectations } from "../engine/expectations.ts";
import { lintSource } from "../engine/lint-source.ts";
import { SourceText } from "../source/source-text.ts";
import { ruleFixtures, settingsFor } from "../tools/testing/rule-fixtures.ts";
import { allRules } from "./all-rules.ts";

// A rule without examples gets its findings from files, baselines or faults of the linter, so other tests cover it.
const rules = allRules.filter(({ examples }) => examples.failing !== "");

const describeFinding = ({ line, severity, rule, message }) => `${line}: ${severity} ${rule}: ${message}`;

function lint(text, rule, flags) {
  const source = new SourceText("test.mlir", text);
  const found = lintSource(source, settingsFor(flags)).diagnostics.map((each) => ({
    ...each,
    line: source.lineOf(each.span.start),
  }));
  return {
    source,
    own: found.filter((each) => each.rule === rule.id),
    otherErrors: found.filter((each) => each.rule !== rule.id && each.severity === "error").map(describeFinding),
  };
}

test("rule ids are unique, and in a known group", () => {
  const ids = allRules.map(({ id }) => id);
  expect(ids.filter((id, at) => ids.indexOf(id) !== at)).toEqual([]);
  const shape = /^(syntax|ir|op|quant|all-reduce|precision|target|config|input|internal)\/[a-z0-9]+(-[a-z0-9]+)*$/;
  expect(ids.filter((id) => !shape.test(id))).toEqual([]);
});

test("the files in a group's folder are its rules, each at the path of its id", () => {
  const files = import.meta.glob(["./*/*.ts", "!./checks/*", "!**/*.test.ts"], { eager: true });
  const defined = Object.entries(files).map(([path, exported]) => [
    path,
    Object.values(exported).flatMap((each) => (allRules.includes(each) ? `./${each.id}.ts` : [])),
  ]);
  expect(defined.filter(([path, paths]) => paths.length !== 1 || paths[0] !== path)).toEqual([]);
  expect(defined).toHaveLength(allRules.length);
});

test("each rule has its page at the path of its id", () => {
  const hasPage = ({ id }) => existsSync(new URL(`../../docs/rules/${id}.md`, import.meta.url));
  expect(allRules.filter((rule) => !hasPage(rule)).map(({ id }) => id)).toEqual([]);
});

test("every fixture is at the path of a rule's id", () => {
  const strays = ruleFixtures.filter(({ ruleId }) => !rules.some(({ id }) => id === ruleId));
  expect(strays.map(({ name }) => name)).toEqual([]);
});

test("the rules that name targets are those of the stage `target`", () => {
  const misplaced = allRules.filter(({ stage, targets }) => (stage === "target") !== (targets !== undefined));
  expect(misplaced.map(({ id }) => id)).toEqual([]);
});

describe.each(rules.map((rule) => [rule.id, rule]))("%s", (id, rule) => {
  const exampleFlags = { targets: rule.targets?.slice(0, 1), rules: [{ pattern: id, options: rule.examples.options }] };

  test("reports its failing example", () => {
    const { own, otherErrors } = lint(rule.examples.failing, rule, exampleFlags);
    expect(otherErrors).toEqual([]);
    expect(own).not.toEqual([]);
  });

  test("is silent on its passing example", () => {
    const { own, otherErrors } = lint(rule.examples.passing, rule, exampleFlags);
    expect([...own.map(describeFinding), ...otherErrors]).toEqual([]);
  });

  const fixtures = ruleFixtures.filter(({ ruleId }) => ruleId === id);

  test("has a failing fixture", () => {
    expect(fixtures.find(({ name }) => name === `${id}.mlir`)?.text).toContain("expected-");
  });

  test.each(fixtures.map((fixture) => [fixture.name, fixture]))("finds exactly what %s expects", (_, fixture) => {
    const { source, own, otherErrors } = lint(fixture.text, rule, fixture.flags);
    const unexpected = new Set(own);
    const missing = parseExpectations(source).filter(({ line, severity, text: words }) => {
      const says = (found) => [found.message, found.help, ...(found.notes ?? [])].some((part) => part?.includes(words));
      const match = [...unexpected].find((found) => found.line === line && found.severity === severity && says(found));
      return !unexpected.delete(match);
    });
    expect({
      unexpected: [...unexpected].map(describeFinding),
      missing: missing.map(({ line, severity, text: words }) => `${line}: ${severity}: ${words}`),
      otherErrors,
    }).toEqual({ unexpected: [], missing: [], otherErrors: [] });
  });
});
