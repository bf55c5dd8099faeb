import { describe, expect, test } from "vitest";
import { lintFiles } from "../api/index.ts";
import { CLEAN, testProject } from "../tools/testing/test-project.ts";
import { tfliteFile } from "../tools/testing/tflite-file.ts";
import { denseLayer } from "../tools/testing/tflite-samples.ts";

const SOUND = tfliteFile([denseLayer()]);
const FAULTY = tfliteFile([denseLayer(9)]);
const ORIGIN = 'from layer "dense", node 0 (FULLY_CONNECTED)';

test("a finding names the layer and the node, and has its place in the printed text", () => {
  const { run } = testProject({ "model.bin": FAULTY });
  const pretty = run(["model.bin", "--max-warnings", "0"]);
  expect(pretty.status).toBe(1);
  expect(pretty.stdout).toContain(ORIGIN);
  expect(pretty.stdout).toContain('"tfl.fully_connected"');

  const reportOn = (input) => JSON.parse(run(["-", "--format", "json"], { input }).stdout).files[0];
  const [binary, text] = [reportOn(FAULTY), reportOn(run(["print", "model.bin"]).stdout)];
  expect([binary.generated, text.generated]).toEqual([true, undefined]);
  expect(binary.diagnostics).toMatchObject([{ rule: "quant/bias-scale" }]);
  expect(binary.diagnostics).toMatchObject(text.diagnostics);
});

test.each(["github", "sarif", "junit"])("%s annotates the file without a line, and quotes the op", (format) => {
  const { stdout } = testProject({ "a.tflite": FAULTY }).run(["a.tflite", "--format", format]);
  expect(stdout).toMatch(/in: %\d+ = .*tfl\.fully_connected.*node 0 \(FULLY_CONNECTED\)/s);
  expect(stdout).not.toMatch(/line=|startLine|tflite:\d/);
});

test("gitlab, which needs a line, gets the first", () => {
  const { stdout } = testProject({ "a.tflite": FAULTY }).run(["a.tflite", "--format", "gitlab"]);
  expect(JSON.parse(stdout)).toMatchObject([
    { location: { lines: { begin: 1 } }, description: expect.stringContaining(ORIGIN) },
  ]);
});

test("a baseline knows a finding by its layer, whatever the scales", () => {
  const { run, write } = testProject({ "a.tflite": FAULTY });
  const args = ["a.tflite", "--baseline", "base.json", "--max-warnings", "0"];
  run([...args, "--update-baseline"]);
  write("a.tflite", tfliteFile([denseLayer(7)]));
  expect(run(args)).toMatchObject({ status: 0, stderr: "" });
  write("a.tflite", tfliteFile([denseLayer(9, "other")]));
  expect(run(args).status).toBe(1);
});

test("a cut file gets one error and exit code 2, and the others are still linted", () => {
  const { status, stdout, stderr } = testProject({ "a.tflite": SOUND.subarray(0, 300), "b.tflite": SOUND }).run([
    "*.tflite",
  ]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/^mlir-lint: a\.tflite: this TFLite model is cut short or damaged: .*\n$/);
  expect(stdout).toContain("No errors or warnings in 1 file; 1 input could not be read.");
});

test("report takes a model, and print refuses text", () => {
  const { run } = testProject({ "a.tflite": SOUND, "a.mlir": CLEAN });
  expect(run(["report", "--ext", "tflite", "."])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("a.tflite"),
  });
  expect(run(["print", "a.mlir"])).toMatchObject({ status: 2, stderr: expect.stringContaining("it is text already") });
});

describe("a folder", () => {
  const FILES = { "a.mlir": CLEAN, "m/b.tflite": SOUND, "m/c.TFLITE": SOUND, "d.mlirbc": "", "s/saved_model.pb": "" };
  const PASSED_OVER =
    "Passed over 1 .mlirbc file, 2 .tflite files and 1 SavedModel: --ext mlir,mlirbc,tflite lints such files";

  test("stands for its .mlir files, and the summary counts the models passed over", () => {
    const { run } = testProject(FILES);
    expect(run([]).stdout).toContain(PASSED_OVER);
    expect(run(["--format", "json"]).stderr).toContain(PASSED_OVER);
    expect(run([".", "m/b.tflite"]).stdout).toContain("1 .tflite file and");
    expect(run(["m"])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/no \.mlir file found in m.*--ext mlir,tflite/),
    });
  });

  test("takes its endings from --ext, or else from the config, whose ignored models are not counted", () => {
    const { run } = testProject({
      ...FILES,
      "mlir-lint.json": '{"extensions": ["mlir", ".tflite"], "ignore": ["s", "*.mlirbc"]}',
    });
    expect(run([]).stdout).toMatch(/in 3 files\. .*\n$/);
    expect(run(["m/*"]).stdout).toContain("in 2 files");
    expect(run(["--ext", "tflite"]).stdout).toMatch(/in 2 files.*Passed over 1 \.mlir file/s);
    expect(run(["--ext", "*.tflite"]).status).toBe(2);
  });

  test("is the same for lintFiles", async () => {
    const { path } = testProject(FILES);
    expect(await lintFiles([path("m")], { extensions: ["tflite"] })).toMatchObject([
      { generated: true },
      { generated: true },
    ]);
    await expect(lintFiles([path("m")], { extensions: "tflite" })).rejects.toThrow(/extensions/);
  });
});
