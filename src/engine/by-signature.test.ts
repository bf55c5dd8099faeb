import { expect, onTestFinished, test, vi } from "vitest";
import { SourceText } from "../source/source-text.ts";
import { ruleFixtures, settingsFor } from "../tools/testing/rule-fixtures.ts";
import { BySignature } from "./by-signature.ts";
import { lintSource } from "./lint-source.ts";
import { Run } from "./run.ts";

test("every fixture has the same findings and coverage with the caches on and off", () => {
  const lookUp = vi.spyOn(BySignature.prototype, "get");
  onTestFinished(() => lookUp.mockRestore());
  const run = new Run();
  let hits = 0;
  for (const { name, text, flags } of ruleFixtures) {
    const settings = settingsFor(flags);
    const lint = () => lintSource(new SourceText(name, text), settings, run);
    lookUp.mockReset();
    // In the second lint each failing op comes after its near miss, wherever that stands in the file.
    const [cold, warm] = [lint(), lint()];
    hits += lookUp.mock.results.filter(({ value }) => value !== undefined).length;
    lookUp.mockReturnValue(undefined);
    const uncached = lint();
    expect(cold, name).toEqual(uncached);
    expect(warm, name).toEqual(uncached);
  }
  expect(hits).toBeGreaterThan(ruleFixtures.length);
});
