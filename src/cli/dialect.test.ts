import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { testProject } from "../tools/testing/test-project.ts";

const fixture = (name: string) => fileURLToPath(new URL(`../../fixtures/dialects/${name}`, import.meta.url));

const def = (name: string) => ({ def: name });
const constraint = (predicate: string, ...classes: string[]) => ({
  "!superclasses": ["TypeConstraint", ...classes],
  predicate: def(predicate),
});
const code = (predExpr: string) => ({ "!superclasses": ["CPred"], predExpr });
const trait = (cppNamespace: string, name: string) => ({ "!superclasses": ["NativeTrait"], cppNamespace, trait: name });

/** What TableGen would dump for one op, cut down to the fields that matter. */
const RECORDS = JSON.stringify({
  "!instanceof": { Op: ["Dsp_MixOp"] },
  Dsp: { name: "dsp", cppNamespace: "::acme" },
  Dsp_MixOp: {
    opDialect: def("Dsp"),
    opName: "mix",
    arguments: {
      args: [
        [def("Samples"), "inputs"],
        [def("Gain"), "gain"],
      ],
    },
    results: { args: [[def("Sample"), "output"]] },
    traits: [def("MlirTrait"), def("OwnTrait")],
    hasVerifier: 1,
  },
  Sample: constraint("HalfOrSingle"),
  Samples: constraint("HalfOrSingle", "Variadic"),
  Gain: constraint("IsGain"),
  HalfOrSingle: { kind: def("PredCombinerOr"), children: [def("IsHalf"), def("IsSingle")] },
  PredCombinerOr: {},
  IsHalf: code("$_self.isF16()"),
  IsSingle: code("$_self.isF32()"),
  IsGain: code("isGain($_self)"),
  MlirTrait: trait("::mlir::OpTrait", "SameOperandsAndResultShape"),
  OwnTrait: trait("::acme", "SameOperandsAndResultType"),
});

const mix = (sample: string) =>
  `func.func @f(%x: ${sample}, %g: i8) {\n  %0 = "dsp.mix"(%x, %x, %g) : (${sample}, ${sample}, i8) -> f32\n  return\n}\n`;

test("an imported table checks its dialect's ops, by flag or by config, and the importer says what it lacks", () => {
  const { run, write } = testProject({ "records.json": RECORDS, "good.mlir": mix("f16"), "bad.mlir": mix("f64") });
  const imported = run(["dialect", "import", "records.json"]);
  expect(imported.stderr.split("\n")).toEqual([
    "mlir-lint: not translated: dsp.mix: type of operand `gain`",
    "mlir-lint: ops whose verifier is partly C++, checked for the rest (1): dsp.mix",
    "mlir-lint: traits written in C++, not checked (1): acme::SameOperandsAndResultType",
    "mlir-lint: imported 1 op; 1 part not translated",
    "",
  ]);
  write("dsp.json", imported.stdout);

  expect(run(["bad.mlir"]).status).toBe(0);
  expect(run(["--dialect", "dsp.json", "good.mlir"]).stdout).toContain("3 ops checked, 0 not checked");
  const finding = "operand `inputs[0]` of dsp.mix has element type f64, but must be f16 or f32";
  expect(run(["--dialect", "dsp.json", "bad.mlir"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(finding),
  });
  write("mlir-lint.json", '{ "dialects": ["dsp.json"] }');
  expect(run(["bad.mlir"]).stdout).toContain(finding);
});

test("the npu table reads and checks that dialect's custom forms", () => {
  const result = testProject().run(["--dialect", fixture("npu.json"), "--verify-diagnostics", fixture("npu.mlir")]);
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining("18 ops checked, 0 not checked") });
});

const includes = spawnSync("llvm-config-22", ["--includedir"], { encoding: "utf8" }).stdout?.trim();
const dump = spawnSync("llvm-tblgen-22", ["--dump-json", `-I${includes}`, fixture("npu.td")], { maxBuffer: 1 << 26 });

test.skipIf(dump.status !== 0)("the npu table is what TableGen's records give, where TableGen is installed", () => {
  const { stdout } = testProject().run(["dialect", "import", "-"], { input: dump.stdout });
  expect(stdout).toBe(readFileSync(fixture("npu.json"), "utf8"));
});

test.each([
  [["dialect", "import", "missing.json"], "missing.json: no such file or folder"],
  [["dialect", "import", "a.mlir"], "a.mlir:1:1: this is not valid JSON"],
  [["dialect", "import", "table.json"], "table.json: these are not TableGen records"],
  [["dialect", "import", "types.json"], "types.json: the records define no op"],
  [["--dialect", "table.json", "a.mlir"], "table.json: ops is missing"],
  [["--dialect", "types.json", "a.mlir"], "types.json: these are TableGen records"],
])("%j stops with one line", (args, message) => {
  const files = { "a.mlir": "module {}", "table.json": '{ "format": 1 }', "types.json": '{ "!instanceof": {} }' };
  const { status, stdout, stderr } = testProject(files).run(args);
  expect({ status, stdout, lines: stderr.trim().split("\n") }).toEqual({
    status: 2,
    stdout: "",
    lines: [expect.stringContaining(message)],
  });
});
