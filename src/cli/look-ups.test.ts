import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { testProject } from "../tools/testing/test-project.ts";

const fixture = (name) => readFileSync(new URL(`../../fixtures/precision/${name}.mlir`, import.meta.url), "utf8");
const run = (args, files) => testProject(files).run(args);
const json = (args, files) => JSON.parse(run([...args, "--format", "json"], files).stdout);

test("each command prints what the manual shows", () => {
  const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
  const manual = `${read("docs/look-ups.md")}${read("docs/report.md")}`;
  const examples = [...manual.matchAll(/^\$ mlir-lint (.*)\n([\s\S]*?)```/gm)];
  expect(examples).toHaveLength(3);
  for (const [, command, shown] of examples) {
    expect(run(command.split(" "), { "detector.tflite": read("fixtures/examples/detector.tflite") }).stdout).toBe(
      shown,
    );
  }
});

describe("types", () => {
  test("finds a type by TensorFlow's number, and gives it in every system", () => {
    const [type] = json(["types", "14"]).types;
    expect(type).toMatchObject({
      mlir: "bf16",
      tensorflow: { name: "DT_BFLOAT16", code: 14 },
      ref: { mlir: "!tf_type.bfloat16ref", code: 114 },
      tflite: { code: 18 },
      dlpack: { code: 4, bits: 16 },
      xla: { name: "BF16" },
      numpy: "bfloat16",
      trainable: true,
      quantizable: true,
    });
    expect(type.allReduce).toContain("tf.XlaAllReduce");
    expect(type.allReduce).not.toContain("tf.NcclAllReduce");
  });

  test("lists all types by default", () => {
    expect(run(["types"]).stdout).toMatch(/^i1 +BOOL = 6 +kDLBool = 6, 8 bits +no +no /m);
  });

  test.each([
    ["bfloat61", 'did you mean "bfloat16"?'],
    ["99", "TensorFlow has no DataType 99"],
  ])("refuses %s", (spelling, words) => {
    expect(run(["types", "f32", spelling])).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
  });
});

describe("op", () => {
  test("gives the types of each operand, and a grid against the targets", () => {
    const { operands, grid, sources } = json(["op", "Cholesky"]);
    expect(operands).toMatchObject([
      { name: "input", typeAttribute: "T", elementTypes: expect.arrayContaining(["f16"]) },
    ]);
    expect(grid.rows).toContainEqual({
      type: "f16",
      cpu: "no",
      gpu: "no",
      xla: "yes",
      tpu: "yes",
      tflite: "no",
      "tflite-micro": "no",
      "tflite-int8": "no",
    });
    expect([sources.cpu.method, sources.gpu.method]).toEqual(["run", "read"]);
  });

  test("takes a tfl op's column from its run-time types, and claims nothing of the others", () => {
    const { stdout } = run(["op", "tfl.sqrt"]);
    expect(stdout).toMatch(/f32 +\? +\? +\? +\? +yes/);
    expect(stdout).toMatch(/f64 +\? +\? +\? +\? +no/);
  });

  test("shows the devices, the builtins of a tf op, and the kernels of a tfl op", () => {
    const inF32 = (name) => json(["op", name]).grid.rows.find(({ type }) => type === "f32");
    expect(inF32("tf.Tile")).toMatchObject({ tflite: "yes", "tflite-micro": "no", "tflite-int8": "yes" });
    expect(inF32("tf.Ceil")).toMatchObject({ tflite: "yes", "tflite-micro": "yes", "tflite-int8": "no" });
    expect(json(["op", "tf.Softplus"]).builtins).toEqual(["ADD", "EXP", "LOG"]);
    expect(Object.values(json(["op", "tfl.hard_swish"]).kernels)).toEqual([
      ["f32", "quantized i8", "quantized u8"],
      ["f32", "quantized i8"],
    ]);
  });

  test("suggests the op that was meant", () => {
    expect(run(["op", "tf.Matmul"])).toMatchObject({ status: 2, stderr: expect.stringContaining('"tf.MatMul"?') });
  });
});

describe("report", () => {
  const profile = (text) => json(["report", "a.mlir"], { "a.mlir": text }).files[0];

  test("counts ops, bytes, casts, weights and all-reduces", () => {
    expect(profile(fixture("mixed"))).toMatchObject({
      types: [
        { type: "f32", ops: 4, constantBytes: 64 * 64 * 4 },
        { type: "f16", ops: 3, constantBytes: 64 * 32 * 2 },
        { type: "i32", ops: 1, constantBytes: 16 },
      ],
      functions: [
        { name: "main", ops: 6 },
        { name: "head", ops: 2 },
      ],
      casts: [
        { from: "f16", to: "f32", count: 1 },
        { from: "f32", to: "f16", count: 1 },
      ],
      stayedFloat: null,
      weights: [
        { line: 3, status: "quantizable", savedBytes: 64 * 64 * 3 },
        { line: 14, status: "skipped-for-type", savedBytes: 0 },
      ],
      allReduces: [{ line: 9, type: "f32", reduction: "sum", groupSize: 4, bytes: 128 }],
    });
  });

  test("names what stayed float in a quantized model", () => {
    expect(profile(fixture("quantized"))).toMatchObject({
      stayedFloat: { ops: [{ op: "tfl.fully_connected", count: 1 }], constantBytes: 32 * 64 * 4 },
      weights: [{ feeds: "tfl.fully_connected", status: "quantizable" }],
    });
  });

  test("counts an op that computes in float and gives no float", () => {
    const text = `func.func @main(%q: tensor<4x!quant.uniform<i8:f32, 0.5>>) {
      %0 = "tfl.dequantize"(%q) : (tensor<4x!quant.uniform<i8:f32, 0.5>>) -> tensor<4xf32>
      %1 = "tfl.where"(%0) : (tensor<4xf32>) -> tensor<?x1xi64>
      return
    }`;
    expect(profile(text).stayedFloat.ops).toMatchObject([{ op: "tfl.where", count: 1 }]);
  });

  test("describes the last state of a pass log", () => {
    const dump = (pass, name) => `// -----// IR Dump After ${pass} //----- //\n${fixture(name)}`;
    expect(profile(dump("First", "mixed") + dump("Second", "quantized")).allReduces).toEqual([]);
  });

  test("goes on after a file that holds no MLIR, and exits 2", () => {
    const { status, stdout, stderr } = run(["report", "a.mlir", "b.mlir"], {
      "a.mlir": "",
      "b.mlir": fixture("mixed"),
    });
    expect(status).toBe(2);
    expect(stderr).toContain("a.mlir holds no MLIR ops");
    expect(stdout).toMatch(/^b\.mlir: 13 ops/);
  });

  test("says when a file could not be read in full", () => {
    const broken = fixture("mixed").replace('"tf.Cast"(%0)', '"tf.Cast"(%0');
    expect(run(["report", "a.mlir"], { "a.mlir": broken }).stderr).toContain("the figures may be incomplete");
  });
});
