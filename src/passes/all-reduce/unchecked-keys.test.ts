import { expect, test } from "vitest";
import { defaultSettings } from "../../config/settings.ts";
import { lintSource } from "../../engine/lint-source.ts";
import { SourceText } from "../../source/source-text.ts";
import { inFunction } from "../example.ts";

const T = "tensor<i32>";
const times = (count, line) => Array.from({ length: count }, (_, at) => line(at));

/** Each call gives each collective a group of its own, and the last call gives it the size 0. */
function findings({ collectives, calls }) {
  const gather = (at) => `%${at} = "tf.CollectiveGatherV2"(%n, %n, %g, %g) : (${T}, ${T}, ${T}, ${T}) -> tensor<?xi32>`;
  const constant = (at) => `%c${at} = "tf.Const"() {value = dense<${at}> : ${T}} : () -> ${T}`;
  const call = (at) => `func.call @gather(%c${at === calls - 1 ? 0 : 2}, %c${at}) : (${T}, ${T}) -> ()`;
  const text = [
    `func.func private @gather(%n: ${T}, %g: ${T}) {`,
    ...times(collectives, gather),
    "return }",
    inFunction("", ...times(calls, constant), ...times(calls, call)),
  ].join("\n");
  const { diagnostics } = lintSource(new SourceText("test.mlir", text), defaultSettings);
  return diagnostics.map(({ severity, rule }) => `${severity} ${rule}`);
}

const FAULT = "error all-reduce/group-size";
const NOTE = "note all-reduce/unchecked-keys";

test("the last call that is followed is checked, and one more gives a note", () => {
  expect(findings({ collectives: 1, calls: 1024 })).toEqual([FAULT]);
  expect(findings({ collectives: 1, calls: 1025 })).toEqual([NOTE]);
});

test("each op past the limit of a module has a note", () => {
  expect(findings({ collectives: 102, calls: 1000 })).toEqual([...times(100, () => FAULT), NOTE, NOTE]);
});
