import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { allRules } from "../passes/all-rules.ts";
import { exampleOf } from "../passes/example.ts";
import { SourceText } from "../source/source-text.ts";
import { TARGET_NAMES } from "../targets/target-name.ts";
import { ruleFixtures, settingsFor } from "../tools/testing/rule-fixtures.ts";
import { lintSource } from "./lint-source.ts";
import { Run } from "./run.ts";

const run = new Run();
/** These sum up what the other rules did not check, so their counts are meant to depend on those. */
const TALLIES = ["syntax/unread-op", "input/unchecked-ops", "target/mostly-unknown"];
const lint = (text, settings) =>
  lintSource(new SourceText("test.mlir", text), settings, run).diagnostics.filter(
    ({ rule }) => !TALLIES.includes(rule),
  );
const setTo = (severity, ...patterns) => ({ rules: patterns.map((pattern) => ({ pattern, severity })) });

/** The three ways in which a user does away with a rule's errors. The comment goes last, to move no finding. */
const WAYS = {
  "turned off": (text, flags, id) => lint(text, settingsFor(...flags, setTo("off", id))),
  lowered: (text, flags, id) => lint(text, settingsFor(...flags, setTo("warning", id))),
  "disabled by a comment": (text, flags, id) =>
    lint(`${text}\n// mlir-lint-disable-file ${id}\n`, settingsFor(...flags)),
};

describe.each(Object.entries(WAYS))("a rule that is %s", (_, lintWithout) => {
  const errorsOf = (found) => found.filter(({ severity }) => severity === "error").map(({ rule }) => rule);

  test("leaves the axis of a tfl.pack to be found beside its count", () => {
    const operands = ["tensor<3xf32>", "tensor<3xf32>"];
    const text = exampleOf("tfl.pack", operands, "tensor<2x3xf32>", "axis = 5 : i32, values_count = 3 : i32");
    expect(errorsOf(lint(text, settingsFor()))).toEqual(["op/tfl-count"]);
    expect(errorsOf(lintWithout(text, [], "op/tfl-count"))).toEqual(["op/tfl-axis"]);
  });

  test("leaves a bf16 tf.Cholesky an error on the CPU", () => {
    const text = exampleOf("tf.Cholesky", ["tensor<2x2xbf16>"], "tensor<2x2xbf16>");
    const flags = [{ targets: ["cpu"] }];
    expect(errorsOf(lint(text, settingsFor(...flags)))).toEqual(["op/element-type"]);
    expect(errorsOf(lintWithout(text, flags, "op/element-type"))).toHaveLength(1);
  });
});

// The rules of the group `input` are about comments and other findings, so they are meant to depend on the others.
const fixtures = ruleFixtures.filter(({ ruleId }) => !ruleId.startsWith("input/"));
const keyOf = ({ rule, span, message }) => `${rule} at ${span.start}: ${message}`;
const everyTarget = { targets: TARGET_NAMES };
const allLowered = setTo("warning", ...allRules.map(({ id }) => id).filter((id) => !id.startsWith("internal/")));

describe.each(fixtures.map((fixture) => [fixture.name, fixture]))("%s", (_, { text, flags, ruleId }) => {
  test("loses no other rule's finding when its own is turned off, lowered or disabled", () => {
    const others = lint(text, settingsFor(flags, everyTarget)).filter(({ rule }) => rule !== ruleId);
    for (const [way, lintWithout] of Object.entries(WAYS)) {
      const kept = new Set(lintWithout(text, [flags, everyTarget], ruleId).map(keyOf));
      const lost = others.map(keyOf).filter((key) => !kept.has(key));
      expect(lost, way).toEqual([]);
    }
  });

  test("loses no finding, and breaks no rule, when every rule is lowered and so meets each faulty op", () => {
    const found = lint(text, settingsFor(flags, everyTarget, allLowered));
    expect(found.filter(({ rule }) => rule.startsWith("internal/")).map(keyOf)).toEqual([]);
    const kept = new Set(found.map(keyOf));
    const before = lint(text, settingsFor(flags, everyTarget)).map(keyOf);
    expect(before.filter((key) => !kept.has(key))).toEqual([]);
  });
});

test("the same holds after further mistakes, which put several on one op", { timeout: 0 }, () => {
  const modules = fixtures.flatMap(({ text }) => text.split(/^\/\/ -----.*\n/m));
  const SLIPS = [
    [/(?<![\w%#@.])-?\d+(?![\d.])/g, ["0", "1", "7", "99"]],
    [/(?<=[x<])(?:b?f\d+|u?i\d+)(?=>)/g, ["f16", "i1", "i64", "ui8", "!tf_type.string"]],
    [/(?<=tensor<)(?:[\d?]+x)+/g, ["", "*x", "5x", "2x3x4x5x6x"]],
  ];
  const slip = fc.tuple(fc.constantFrom(...SLIPS), fc.nat(), fc.nat());
  const withSlip = (text, [[pattern, choices], which, choice]) => {
    const matches = [...text.matchAll(pattern)];
    const [old] = matches[which % matches.length] ?? [];
    return text.replace(pattern, (each) => (each === old ? choices[choice % choices.length] : each));
  };
  const [usual, lowered] = [settingsFor(everyTarget), settingsFor(everyTarget, allLowered)];
  const property = fc.property(
    fc.nat(modules.length - 1),
    fc.array(slip, { minLength: 1, maxLength: 3 }),
    fc.nat(),
    fc.constantFrom(...Object.values(WAYS)),
    (at, slips, which, lintWithout) => {
      const text = slips.reduce(withSlip, modules[at]);
      const failures = lint(text, lowered).filter(({ rule }) => rule.startsWith("internal/"));
      expect(failures.map(keyOf), text).toEqual([]);
      const found = lint(text, usual);
      const id = found[which % found.length]?.rule;
      fc.pre(id !== undefined);
      const kept = new Set(lintWithout(text, [everyTarget], id).map(keyOf));
      expect(found.filter((each) => each.rule !== id && !kept.has(keyOf(each))).map(keyOf), text).toEqual([]);
    },
  );
  fc.assert(property, {
    seed: Number(process.env.PROPERTY_SEED ?? 1),
    numRuns: Number(process.env.PROPERTY_RUNS ?? 400),
  });
});
