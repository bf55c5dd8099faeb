import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { contentOf } from "../readers/content.ts";
import { bytecodeFixture } from "../tools/testing/bytecode-files.ts";
import { CLEAN, faulty, testProject } from "../tools/testing/test-project.ts";
import { tfliteFile } from "../tools/testing/tflite-file.ts";
import { denseLayer } from "../tools/testing/tflite-samples.ts";
import { gunzipped } from "../workspace/gzip.ts";

const EXPORT = bytecodeFixture("positions.jax");
const filesOf = ({ stdout }) => JSON.parse(stdout).files;

test("every format is read through gzip, and one that is damaged stops no other", () => {
  const { run } = testProject({
    "a.mlir.gz": gzipSync(faulty()),
    "b.mlirbc.gz": gzipSync(bytecodeFixture("stablehlo.vhlo-1.15.0.mlirbc")),
    "c.mlir.gz": gzipSync(CLEAN).subarray(0, -9),
    "d.tflite.gz": gzipSync(tfliteFile([denseLayer(9)])),
    "e.jax.gz": gzipSync(EXPORT),
  });
  const result = run([".", "--ext", "gz", "--format", "json"]);
  expect(result.status).toBe(2);
  expect(result.stderr).toBe("mlir-lint: c.mlir.gz: this gzip file is cut short or damaged: unexpected end of file\n");
  expect(filesOf(result).map(({ generated, diagnostics }) => [generated, diagnostics[0]?.rule])).toEqual([
    [true, "ir/return-type"],
    [true, undefined],
    [undefined, "input/unreadable"],
    [true, "quant/bias-scale"],
    [true, "precision/inexact-positions"],
  ]);
});

test("what print writes has the same findings, from standard input too", () => {
  const { run } = testProject();
  const input = gzipSync(EXPORT);
  const [binary] = filesOf(run(["-", "--format", "json"], { input }));
  const [text] = filesOf(run(["-", "--format", "json"], { input: run(["print", "-"], { input }).stdout }));
  expect(binary.diagnostics).toHaveLength(2);
  expect(text).toEqual({ ...binary, generated: undefined });
  expect(run(["report", "-"], { input })).toMatchObject({ status: 0, stdout: expect.stringContaining("bf16") });
});

test("print gives packed text whole, also from the temporary file that a large one needs", () => {
  const text = `"acme.op"() {a = dense<"0x${"0123".repeat(4_500_000)}"> : tensor<9000000xi8>} : () -> ()\n`;
  const { run } = testProject({ "a.gz": gzipSync(text, { level: 1 }) });
  expect(run(["print", "a.gz"]).stdout === text).toBe(true);
  expect(run(["a.gz"], { env: { TMPDIR: "/no/such/folder" } }).stderr).toMatch(/it needs a temporary file in/);
});

test("two spellings of one type with many scales are equal in packed text, as in any other", () => {
  const type = (scale) => `tensor<300x!quant.uniform<i8:f32:0, {${Array(300).fill(scale)}}>>`;
  const text = `func.func @f(%x: ${type("0.5")}) -> ${type("5.0e-1")} { return %x : ${type("0.50")} }`;
  expect(testProject().run(["-"], { input: gzipSync(text) }).status).toBe(0);
});

test("a gzip file is refused once it has expanded past the limit", async () => {
  const packed = () => contentOf("a.gz", [gzipSync(Buffer.alloc(1 << 20))]);
  expect(await gunzipped(packed(), 1 << 20)).toHaveLength(1 << 20);
  await expect(gunzipped(packed(), (1 << 20) - 1)).rejects.toThrow(/expands to over .* the limit for a gzip file/);
});
