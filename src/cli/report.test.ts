import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { exampleOf, inFunction } from "../passes/example.ts";
import { testProject } from "../tools/testing/test-project.ts";

const DETECTOR = readFileSync(new URL("../../fixtures/examples/detector.tflite", import.meta.url));

function reported(files, ...args) {
  const { stdout } = testProject(files).run(["report", "--format", "json", ...args]);
  return JSON.parse(stdout).files;
}
const profile = (content) => reported({ a: content }, "a")[0];

const q = (scale) => `tensor<1x4x!quant.uniform<i8:f32, ${scale}:-128>>`;
const F32 = "tensor<1x4xf32>";

/** A quantized model whose middle layer is one of the given ops, in float between two conversions. */
const withFloat = (scale, ...middle) =>
  [
    `func.func @main(%x: ${q(scale)} {tfl.signature_name = "image"}) {`,
    `  %r = "tfl.relu"(%x) : (${q(scale)}) -> ${q(scale)} loc("stem")`,
    `  %f = "tfl.dequantize"(%r) : (${q(scale)}) -> ${F32} loc("widen")`,
    ...middle.map((op, at) => `  %${at} = ${op} : (${F32}) -> ${F32} loc("middle_${at}")`),
    "  return\n}",
  ].join("\n");
const FLEX = '"tfl.custom"(%f) {custom_code = "FlexErf", custom_option = #tfl<const_bytes : "0x">}';

test("the interface has each tensor's name, scale and real range", () => {
  expect(profile(withFloat(0.5)).interface).toEqual([
    {
      function: "main",
      direction: "input",
      name: "image",
      type: "quantized i8",
      shape: [1, 4],
      scale: 0.5,
      zeroPoint: -128,
      range: [0, 127.5],
    },
  ]);
  expect(profile(inFunction(`%arg0: ${F32} loc("params['w']")`)).interface[0].name).toBe("params['w']");
  expect(profile(DETECTOR).interface.map(({ name }) => name)).toEqual(["image", "output_0"]);
});

test("the layer that causes the harm comes first, in text too", () => {
  const [worst, next] = profile(DETECTOR).layers;
  expect(worst).toMatchObject({ layer: "detector_1/scores_1/Sigmoid1", input: { step: 1 / 256 }, weights: null });
  expect(worst.measures[0]).toMatchObject({ name: "steps kept", value: expect.closeTo(0.57, 2), limit: 8 });
  expect(next.measures[0].severity).toBeLessThan(1);
  const { stdout } = testProject({ a: DETECTOR }).run(["report", "a"]);
  expect(stdout.split("\n").slice(4, 6).join("\n")).toMatch(/Sigmoid1.*steps kept 0.57 ≤ 8\n.*such as scores/);
});

test("each op that stays float has its layer and a reason", () => {
  const { stayedFloat, customOps } = profile(withFloat(0.5, '"tfl.ceil"(%f)', '"tfl.tanh"(%f)', FLEX));
  expect(stayedFloat.layers.map(({ layer, reason }) => `${layer}: ${reason}`)).toEqual([
    "middle_0: TFLite has no int8 kernel for it",
    "middle_1: it was not quantized",
    "middle_2: the converter quantizes no custom op",
  ]);
  expect(customOps).toMatchObject([{ name: "FlexErf", kind: "flex" }]);
});

describe("products", () => {
  const t = (shape) => `tensor<${shape}xf32>`;
  const LAYOUT = "dimension_numbers = #stablehlo.conv<[b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1]>";
  const DOT =
    "dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0]>";
  // Every convolution is 3×3 from 2 channels to 5 over 4×4 places, which is 1,440 multiplications.
  const CASES = [
    ["tf.MatMul", [t("7x2"), t("7x3")], t("2x3"), "transpose_a = true", 42],
    ["tf.Einsum", [t("2x7"), t("7x3")], t("2x3"), 'equation = "ab,bc->ac"', 42],
    ["stablehlo.dot_general", [t("7x2"), t("7x3")], t("2x3"), DOT, 42],
    ["tfl.fully_connected", [t("?x7"), t("3x7"), "none"], t("?x3"), "", 21],
    ["tf.Conv2D", [t("1x4x4x2"), t("3x3x2x5")], t("1x4x4x5"), "", 1440],
    ["tf.Conv2DBackpropInput", ["tensor<4xi32>", t("3x3x2x5"), t("1x4x4x5")], t("1x4x4x2"), "", 1440],
    ["tf.Conv2DBackpropFilter", [t("1x4x4x2"), "tensor<4xi32>", t("1x4x4x5")], t("3x3x2x5"), "", 1440],
    ["tf.DepthwiseConv2dNative", [t("1x4x4x2"), t("3x3x2x5")], t("1x4x4x10"), "", 1440],
    ["tfl.conv_2d", [t("1x4x4x2"), t("5x3x3x2"), "none"], t("1x4x4x5"), "", 1440],
    ["tfl.depthwise_conv_2d", [t("1x4x4x2"), t("1x3x3x10"), "none"], t("1x4x4x10"), "", 1440],
    ["tfl.transpose_conv", ["tensor<4xi32>", t("5x3x3x2"), t("1x4x4x2"), "none"], t("1x8x8x5"), "", 1440],
    ["stablehlo.convolution", [t("1x2x4x4"), t("5x2x3x3")], t("1x5x4x4"), LAYOUT, 1440],
    ["tf.BatchMatMulV2", [t("*"), t("7x3")], t("*"), "", "unknown"],
  ];

  test("are counted in every layout", () => {
    const files = Object.fromEntries(CASES.map(([name, ...op]) => [name, exampleOf(name, op[0], op[1], op[2])]));
    const counts = reported(files, ...Object.keys(files)).map(({ path, products: [only] }) => [
      path,
      only.unknownSize > 0 ? "unknown" : only.multiplyAdds,
    ]);
    expect(Object.fromEntries(counts)).toEqual(Object.fromEntries(CASES.map((each) => [each[0], each[4]])));
  });

  test("in f32 are listed only in a 16-bit model, with the cast that promoted them", () => {
    const model = (type) =>
      inFunction(
        `%x: tensor<2x2x${type}>, %w: ${t("2x2")}`,
        `%0 = "tf.Cast"(%x) : (tensor<2x2x${type}>) -> ${t("2x2")}`,
        `%1 = "tf.AddV2"(%w, %0) : (${t("2x2")}, ${t("2x2")}) -> ${t("2x2")}`,
        `%2 = "tf.MatMul"(%w, %1) : (${t("2x2")}, ${t("2x2")}) -> ${t("2x2")}`,
      );
    expect(profile(model("bf16")).promotedProducts).toMatchObject([{ line: 4, cast: { line: 2, from: "bf16" } }]);
    expect(profile(model("i32")).promotedProducts).toEqual([]);
  });
});

describe("--against", () => {
  test("matches layers by name, and exits 0", () => {
    const files = { old: withFloat(0.5, '"tfl.ceil"(%f)'), new: withFloat(2.5, '"tfl.ceil"(%f)', FLEX) };
    expect(reported(files, "new", "--against", "old")[0].changes).toMatchObject({
      fileBytes: { before: files.old.length, after: files.new.length },
      interface: [{ before: { scale: 0.5 }, after: { scale: 2.5 } }],
      newFloatOps: [{ layer: "middle_1" }],
      newCustomOps: [{ name: "FlexErf" }],
      scales: [{ layer: "stem", tensor: "result", before: 0.5, after: 2.5 }],
      addedLayers: [{ layer: "middle_1" }],
      removedLayers: [],
    });
    expect(testProject(files).run(["report", "new", "--against", "old"])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/stem +tfl.relu +result +0.5 +2.5 +5/),
    });
  });

  test("names a layer whose type changed, and says when nothing did", () => {
    const files = { old: withFloat(0.5), new: withFloat(0.5).replaceAll("<i8", "<i16") };
    expect(reported(files, "new", "--against", "old")[0].changes.types).toMatchObject([
      { layer: "stem", before: "quantized i8", after: "quantized i16" },
    ]);
    expect(testProject(files).run(["report", "old", "--against", "old"]).stdout).toContain("are the same");
  });
});

describe("--output", () => {
  test("writes a page in which no name can end the script", () => {
    const { run, read } = testProject({ a: withFloat(0.5).replace("stem", "</script><!--") });
    expect(run(["report", "a", "--format", "html", "--output", "a.html"]).stdout).toContain("Quantized layers");
    const [, data] = /<script id="data"[^>]*>(.*?)<\/script>/s.exec(read("a.html"));
    expect(JSON.parse(data)[0].layers.rows[0].cells[0]).toBe("</script><!--");
    expect(data).not.toContain("<");
    expect(run(["report", "a", "--format", "html", "--output", "a.html"]).status).toBe(0);
  });

  test("spares the earlier export, and an earlier report when nothing could be read", () => {
    const { run, read } = testProject({ old: withFloat(0.5), new: withFloat(0.5), "r.json": "earlier" });
    expect(run(["report", "new", "--against", "old", "--output", "old"]).status).toBe(2);
    expect(run(["report", "gone.mlir", "--format", "json", "--output", "r.json"]).status).toBe(2);
    expect([read("old"), read("r.json")]).toEqual([withFloat(0.5), "earlier"]);
  });
});
