import { expect, test } from "vitest";
import { SourceText } from "../../source/source-text.ts";
import { parseModule } from "../parse-module.ts";

function read(list) {
  const { module, findings } = parseModule(new SourceText("a.mlir", `!q = !quant.uniform<i8:f32:0, ${list}>`));
  return { types: module.quantizedTypes.map(({ type }) => type), faults: findings.map(({ message }) => message) };
}

test.each(["{0.5}", "{0.5:-3, 1.:0,2.5E-3:127}", "{1.0e999,0.0:-0}", "{0.5,1}", "{0.5,}", "{0.5:1.5}", "{0.5,-0.5}"])(
  "%s reads as it does with spaces, which only the grammar takes",
  (list) => expect(read(list)).toEqual(read(list.replace("{", "{  "))),
);
