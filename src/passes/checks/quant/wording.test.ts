import { expect, test } from "vitest";
import { defaultSettings } from "../../../config/settings.ts";
import { lintSource } from "../../../engine/lint-source.ts";
import { SourceText } from "../../../source/source-text.ts";

const TYPE = "!quant.uniform<i8:f32, 0.5:200>";

function relatedTexts(text) {
  const [finding] = lintSource(new SourceText("test.mlir", text), defaultSettings).diagnostics;
  expect(finding.rule).toBe("quant/zero-point-range");
  return (finding.related ?? []).map(({ span, message }) => [text.slice(span.start, span.end), message]);
}

test("a finding points at the alias that spells its type", () => {
  const text = `!stored = ${TYPE}\nfunc.func private @consume(tensor<4x!stored>)`;
  expect(relatedTexts(text)).toEqual([[TYPE, "the zero point is set here"]]);
});

test("a type that is written out needs no second place", () => {
  expect(relatedTexts(`func.func private @consume(tensor<4x${TYPE}>)`)).toEqual([]);
});
