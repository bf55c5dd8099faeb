import { expect, test } from "vitest";
import { lintSource } from "../../engine/lint-source.ts";
import { SourceText } from "../../source/source-text.ts";
import { settingsFor } from "../../tools/testing/rule-fixtures.ts";
import { manualExample } from "../checks/sdy/examples.ts";

const V = "tensor<1xf32>";

/** An unreduced result behind calls that each call the next function twice. */
function findingsBehindCalls(depth) {
  const call = (result, level, operand) => `${result} = func.call @f${level}(${operand}) : (${V}) -> ${V}`;
  const functions = Array.from({ length: depth + 1 }, (_, level) => {
    const body =
      level < depth ? `${call("%0", level + 1, "%v")}\n${call("%1", level + 1, "%0")}\nreturn %1` : "return %v";
    return `func.func private @f${level}(%v: ${V}) -> ${V} {\n${body} : ${V}\n}`;
  });
  const text = [manualExample("{}", V, call("%out", 0, "%part")), ...functions].join("\n");
  const { diagnostics } = lintSource(new SourceText("test.mlir", text), settingsFor({}));
  return diagnostics.map(({ severity, rule }) => `${severity} ${rule}`);
}

test("a function is followed once, however many paths lead to it", () => {
  expect(findingsBehindCalls(100)).toEqual(["warning all-reduce/missing-reduction"]);
});

test("calls that are too deep to follow get a note", () => {
  expect(findingsBehindCalls(300)).toEqual(["note all-reduce/missing-reduction"]);
});
