import { expect, test } from "vitest";
import { lintText } from "../api/index.ts";

test.each([
  ["0 in a type of no bits", '"toy.op"() {a = 0 : si0, b = 0 : ui0} : () -> ()', []],
  ["1 in a type of no bits", '"toy.op"() {a = 1 : si0} : () -> ()', ["ir/literal"]],
  ["a NUL between ops", "func.func @f() {\n  \0 return\n}", []],
  ["a first line of keywords", "toy.unit Fast needs\n  #toy.caps<a,\n  b> {\n  toy.end\n}", []],
])("%s", (_, text, rules) => {
  const found = lintText(text).diagnostics.filter(({ severity }) => severity !== "note");
  expect(found.map(({ rule }) => rule)).toEqual(rules);
});
