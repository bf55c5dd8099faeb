// What users stored with a release must open in every later one. Never edit fixtures/released: add a folder beside it.
import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { withoutCalibration } from "../engine/fingerprint.ts";
import { testProject } from "../tools/testing/test-project.ts";
import { loadDialects } from "../workspace/load-dialects.ts";

function projectOf(release) {
  const project = testProject();
  cpSync(fileURLToPath(new URL(`../../fixtures/released/${release}`, import.meta.url)), project.folder, {
    recursive: true,
  });
  const json = (...args) => JSON.parse(project.run([...args, "--format", "json"]).stdout);
  return { ...project, json };
}

const lines = (text) => text.trim().split("\n");

const findingsOf = ({ files }) =>
  files.flatMap(({ path, diagnostics }) =>
    diagnostics.map(({ line, severity, rule }) => `${path}:${line} ${severity} ${rule}`),
  );

describe.each([
  { release: "0.1.0", annotated: "models/speech.mlir", tables: ["every", "npu"] },
  { release: "0.2.0", annotated: "models", tables: ["lanes"] },
])("of $release", ({ release, annotated, tables }) => {
  test("every rule id is still one", () => {
    const { read, json } = projectOf(release);
    expect(json("rules").rules.map(({ id }) => id)).toEqual(expect.arrayContaining(lines(read("rule-ids.txt"))));
  });

  test("a CI service still knows each finding by its fingerprint", () => {
    const { read, run } = projectOf(release);
    const fingerprints = (report) => report.match(/\b[\da-f]{32}\b/g);
    for (const format of ["gitlab", "sarif"]) {
      expect(fingerprints(run(["--format", format, annotated]).stdout)).toEqual(
        expect.arrayContaining(fingerprints(read("code-quality.json"))),
      );
    }
  });

  test.each(tables)("the dialect table %s opens with every field of every op", (table) => {
    const { read, path } = projectOf(release);
    const name = `dialects/${table}.json`;
    const { types, attributes, ops } = JSON.parse(read(name));
    const spelledOut = JSON.parse(JSON.stringify(ops), (field, value) =>
      typeof value === "string" && /^@./.test(value)
        ? (field === "constraint" ? attributes : types)[value.slice(1)]
        : value,
    );
    const dialects = loadDialects([path(name)]);
    expect(Object.fromEntries(Object.keys(ops).map((op) => [op, dialects.op(op)]))).toMatchObject(spelledOut);
  });
});

describe("of 0.1.0", () => {
  test("a baseline entry with a type that was unknown then still hides its finding, and no other", () => {
    const program = (operand) =>
      `func.func @f(%x: ${operand}) -> f32 {\n  %0 = "tf.Neg"(%x) : (${operand}) ->\n  return %0 : f32\n}\n`;
    const entry = { rule: "syntax/invalid", symbol: "f", op: "tf.Neg", types: "(i8) -> (<unknown>)", count: 1 };
    const findings = ["same.mlir", "other.mlir"].map((path) => ({ path, ...entry }));
    const { run } = testProject({
      "same.mlir": program("i8"),
      "other.mlir": program("i16"),
      "baseline.json": JSON.stringify({ version: 1, findings }),
    });
    const { summary } = JSON.parse(run(["--baseline", "baseline.json", "--format", "json"]).stdout);
    expect(summary.baseline).toEqual({ hidden: 1, stale: 1 });
  });

  test("a config with every key and option opens, and means the same", () => {
    const found = findingsOf(projectOf("0.1.0").json());
    expect(found).toEqual(
      expect.arrayContaining([
        "compiler/pass.mlir:2 note ir/return-type",
        "compiler/pass.mlir:7 warning ir/redefined-symbol",
        "models/ops.mlir:2 error ir/return-type",
        "models/ops.mlir:5 error config/banned-type",
        "models/ops.mlir:6 error config/banned-op",
        "models/ops.mlir:11 error op/element-type",
        "models/speech.mlir:11 error target/tflite-element-type",
        "models/speech.mlir:18 warning quant/bias-scale",
        "vendor/kept.mlir:2 error ir/return-type",
      ]),
    );
    expect(found.filter((each) => /^vendor\/ignored|^compiler\S+ \w+ config\//.test(each))).toEqual([]);
  });

  test("every entry of a baseline still hides its finding, and is written again without its scales", () => {
    const { read, run, json } = projectOf("0.1.0");
    const entries = () => JSON.parse(read("baseline.json")).findings;
    const released = entries();
    expect(json("--baseline", "baseline.json").summary.baseline).toEqual({ hidden: 18, stale: 0 });
    run(["--baseline", "baseline.json", "--update-baseline"]);
    const accepted = released.filter(({ rule }) => rule !== "input/no-mlir");
    expect(entries()).toEqual(expect.arrayContaining(accepted.map(withoutCalibration)));
    expect(json("--baseline", "baseline.json").summary.baseline.stale).toBe(0);
  });
});

describe("of 0.2.0", () => {
  test("a config with the new keys, patterns and options opens, and means the same", () => {
    expect(findingsOf(projectOf("0.2.0").json())).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^models\/detector.tflite:\d+ note target\/int8-float-op/),
        expect.stringMatching(/^models\/detector.tflite:\d+ error quant\/collapsed-range/),
        expect.stringMatching(/^models\/positions.jax:\d+ error precision\/inexact-positions/),
        "models/lanes.mlir:3 error op/same-type",
      ]),
    );
  });

  test("a baseline still hides the findings of binary files", () => {
    expect(projectOf("0.2.0").json("--baseline", "baseline.json").summary.baseline).toEqual({ hidden: 4, stale: 0 });
  });

  test("every command still has its flags", () => {
    const { read, run } = projectOf("0.2.0");
    const released = lines(read("flags.txt"));
    const current = [...new Set(released.map((line) => line.split(" ")[0]))].flatMap((command) =>
      run([command, "--help"])
        .stdout.match(/--[\w-]+/g)
        .map((flag) => `${command} ${flag}`),
    );
    expect(current).toEqual(expect.arrayContaining(released));
  });
});
