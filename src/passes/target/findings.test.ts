import { expect, test } from "vitest";
import { mergeOverrides } from "../../config/overrides.ts";
import { builtinDialects } from "../../dialects/dialects.ts";
import { lintSource } from "../../engine/lint-source.ts";
import { SourceText } from "../../source/source-text.ts";
import { inFunction } from "../example.ts";

function lint(text, ...targets) {
  const source = new SourceText("test.mlir", text);
  return { source, ...lintSource(source, mergeOverrides([{ targets }], builtinDialects)) };
}

const unary = (result, name, input, type) =>
  `${result} = "${name}"(${input}) : (tensor<4x${type}>) -> tensor<4x${type}>`;

test("a finding names the types that would do, where the op runs, and the cast behind the type", () => {
  const text = inFunction(
    "%x: tensor<4xf32>",
    '%0 = "tf.Cast"(%x) : (tensor<4xf32>) -> tensor<4xf64>',
    unary("%1", "tf.Sin", "%0", "f64"),
    unary("%2", "tf.Cos", "%1", "f64"),
  );
  const { source, diagnostics } = lint(text, "tflite");
  expect(diagnostics.map(({ message }) => message)).toEqual([
    "tf.Sin converts to a TFLite builtin in f32, but operand `x` is f64",
    "tf.Cos converts to a TFLite builtin in f32, but operand `x` is f64",
  ]);
  expect(diagnostics[0].notes).toContain("as it is, it runs on cpu, gpu, xla and tpu");
  expect(diagnostics.map(({ cause }) => source.lineOf(cause.span.start))).toEqual([2, 2]);
});

test("what was never established is counted on each target, once for each op", () => {
  const text = inFunction(
    "%x: tensor<4xf32>",
    unary("%0", "tf.MyCustomOp", "%x", "f32"),
    unary("%1", "tf.MyCustomOp", "%0", "f32"),
    unary("%2", "tf.Tanh", "%1", "f32"),
    unary("%3", "tfl.tanh", "%2", "f32"),
  );
  const { diagnostics, coverage } = lint(text, "cpu", "gpu", "tflite");
  const warned = diagnostics.filter(({ severity }) => severity !== "note").map(({ message }) => message);
  expect(warned).toEqual([expect.stringContaining("on cpu of most"), expect.stringContaining("on gpu of most")]);
  expect(coverage.uncheckedOnTarget).toEqual({ cpu: 3, gpu: 3, tflite: 2 });
});

test("a long chain and a recursive function are followed without recursion", () => {
  const chain = Array.from({ length: 12_000 }, (_, at) => unary(`%${at + 1}`, "tf.Tanh", `%${at}`, "f64"));
  const text = `func.func @main(%0: tensor<4xf64>) -> tensor<4xf64> {
    ${chain.join("\n")}
    %again = func.call @main(%12000) : (tensor<4xf64>) -> tensor<4xf64>
    %sum = "tf.AddV2"(%again, %12000) : (tensor<4xf64>, tensor<4xf64>) -> tensor<4xf64>
    func.return %sum : tensor<4xf64>
  }`;
  const rules = new Set(lint(text, "tflite").diagnostics.map(({ rule }) => rule));
  expect([...rules]).toEqual(["target/tflite-element-type"]);
});

test("an op is still counted as unchecked when the first rule of its target is off", () => {
  const source = new SourceText(
    "test.mlir",
    inFunction("%x: tensor<4xf32>", unary("%0", "tf.MyCustomOp", "%x", "f32")),
  );
  const rules = ["target/tflite-element-type", "target/gpu-kernel"].map((pattern) => ({ pattern, severity: "off" }));
  const settings = mergeOverrides([{ targets: ["gpu", "tflite"], rules }], builtinDialects);
  expect(lintSource(source, settings).coverage.uncheckedOnTarget).toEqual({ gpu: 1, tflite: 1 });
});
