import { encode } from "flatbuffers/mjs/flexbuffers.js";
import { describe, expect, test } from "vitest";
import { defaultSettings } from "../../config/settings.ts";
import { lintSource } from "../../engine/lint-source.ts";
import { tfliteFile } from "../../tools/testing/tflite-file.ts";
import { denseLayer, oneOp, plain, quantized, sampleModels } from "../../tools/testing/tflite-samples.ts";
import { contentOf } from "../content.ts";
import { readMlir } from "../read-mlir.ts";
import { schema } from "./schema.ts";

const read = (bytes) => readMlir(contentOf("a.tflite", [bytes]));
const lint = (bytes) => lintSource(read(bytes), defaultSettings);
const textOf = (...graph) => read(tfliteFile([oneOp(...graph)])).text;
const messagesOf = (...graph) => lint(tfliteFile([oneOp(...graph)])).diagnostics.map(({ message }) => message);
const vector = plain([4]);

test.each(sampleModels())("%s is read in full, and has no error", (_, bytes) => {
  const { diagnostics, coverage } = lint(bytes);
  // The interpreter has no kernel for some StableHLO ops, which is not the reader's concern.
  expect(diagnostics.filter(({ rule }) => !/kernel|builtin/.test(rule))).toEqual([]);
  expect(coverage).toMatchObject({ unread: 0, unchecked: 0 });
});

test("every builtin becomes an op that parses, with the attributes that its definition requires", () => {
  for (const code of schema().enums.BuiltinOperator.names.filter((name) => !name.startsWith("STABLEHLO"))) {
    const settings = { ...defaultSettings, severities: new Map([["op/operand-count", "off"]]) };
    const { diagnostics } = lintSource(read(tfliteFile([oneOp({ code }, vector, vector)])), settings);
    const faults = diagnostics.filter(({ rule }) => /^(syntax|internal|op\/missing-attribute)/.test(rule));
    expect(faults, code).toEqual([]);
  }
});

describe("operators", () => {
  test("keep their builtin, version and node number, and take the larger of the two codes", () => {
    const text = textOf({ code: { deprecated_builtin_code: 59, version: 2 } }, vector, vector);
    expect(text).toContain('"tfl.neg"(%0) {tfl.builtin = "NEG", tfl.version = 2 : i32, tfl.node = 0 : i32}');
  });

  test("have the schema's default for an absent option, and zero where all the options are absent", () => {
    expect(textOf({ code: "CONV_2D", builtin_options: { kind: "Conv2DOptions" } }, vector)).toContain(
      "dilation_w_factor = 1",
    );
    expect(textOf({ code: "CONV_2D", builtin_options: { kind: "AddOptions" } }, vector)).toContain(
      "dilation_w_factor = 0",
    );
  });

  test.each([[[0, 1, -1]], [[0, 1]]])("have none for a bias that the inputs %j leave out", (inputs) => {
    expect(textOf({ code: "FULLY_CONNECTED", inputs }, vector, vector, vector)).toContain("(%0, %1, %none)");
  });

  test("take the shape of a reshape from its options", () => {
    const reshape = { code: "RESHAPE", builtin_options: { kind: "ReshapeOptions", new_shape: [2, 2] } };
    expect(textOf(reshape, vector, plain([2, 2]))).toContain("dense<[2, 2]> : tensor<2xi32>");
  });

  test("show the name and the options of a custom op", () => {
    const custom = {
      code: { builtin_code: "CUSTOM", custom_code: "Mine" },
      custom_options: encode({ k: 3, on: true }),
    };
    expect(textOf(custom, vector, vector)).toMatch(/custom_code = "Mine".*\{k = 3 : i64, on = true\}/);
  });

  test.each([
    ["code", { code: 900 }, vector],
    ["type", { code: "NEG" }, plain([4], 90)],
    ["option", { code: "MIRROR_PAD", builtin_options: { kind: "MirrorPadOptions", mode: 9 } }, vector],
  ])("with a newer %s are unchecked", (_, operator, tensor) => {
    const { diagnostics, coverage } = lint(tfliteFile([oneOp(operator, tensor, tensor)]));
    expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
    expect(coverage.unchecked).toBe(1);
  });
});

describe("tensors", () => {
  const blockwise = { details: { kind: "BlockwiseQuantization", scales: 1, block_size: 32 } };
  const sparsity = { traversal_order: [0], dim_metadata: [{ format: "SPARSE_CSR" }] };

  test.each([
    [{ type: "FLOAT32" }, "tensor<*xf32>"],
    [{ type: "FLOAT32", data: Float32Array.of(1e-7) }, "dense<1.0000000116860974e-7> : tensor<f32>"],
    [{ ...plain([2, 1]), data: Float32Array.of(-Infinity, 2) }, "dense<[[0xFF800000], [2.0]]>"],
    [plain([1, 3], "UINT8", { shape_signature: [-1, 3] }), "tensor<?x3xui8>"],
    [quantized([2], "FLOAT32", [0.5]), "%0: tensor<2xf32>"],
    [quantized([2], "INT64", [0.5]), "!quant.uniform<i64:f32, 0.5>"],
    [quantized([1], "INT8", [0.5, 1], { shape_signature: [-1] }), "tensor<1x!q0_0>"],
    [plain([2, 64], "INT4", { quantization: blockwise, data: new Uint8Array(64) }), "tfl.block_size = 32"],
    [
      plain([9], "FLOAT32", { sparsity, data: Float32Array.of(1, 2) }),
      "compressed_data = dense_resource<__elided__> : tensor<2xf32>",
    ],
    [plain([2], "FLOAT32", { name: 'é"\n// mlir-lint-disable' }), 'loc("\\C3\\A9\\22\\0A/\\2F mlir-lint-disable")'],
  ])("%j is written with %s", (tensor, written) => {
    expect(textOf({ code: "RANK" }, tensor, plain([], "INT32"))).toContain(written);
  });

  test.each([
    [{ ...vector, data: Float32Array.of(1) }, "has 4 bytes of data, but its type and shape need 16"],
    [{ ...vector, is_variable: true, data: new Float32Array(4) }, "is a variable, but has constant data"],
    [plain([4], "INT8", { quantization: { scale: [1] } }), "has 1 scale, but 0 zero points"],
    [
      plain([4], "INT8", { quantization: { scale: [1], zero_point: [0], quantized_dimension: 1 } }),
      "has rank 1, but is quantized along axis 1",
    ],
    [quantized([4], "FLOAT32", [1, 1]), "has 2 scales for an axis of size 4"],
  ])("%j is refused by the loader", (tensor, reason) => {
    expect(messagesOf({ code: "RANK" }, tensor, plain([], "INT32"))).toEqual([expect.stringContaining(reason)]);
  });

  test("the i64 bias of an int16 layer is sound, and its scale is checked", () => {
    const layer = (scale) => [
      quantized([1, 2], "INT16", [0.5]),
      { ...quantized([1, 2], "INT8", [0.25]), data: Int8Array.of(127, 5) },
      { ...quantized([1], "INT64", [scale]), data: BigInt64Array.of(2n ** 40n) },
      quantized([1, 1], "INT16", [2]),
    ];
    expect(messagesOf({ code: "FULLY_CONNECTED" }, ...layer(0.125))).toEqual([]);
    expect(messagesOf({ code: "FULLY_CONNECTED" }, ...layer(4))).toEqual([expect.stringContaining("bias scale")]);
  });
});

test("weights past the FlatBuffer are read only on request", () => {
  const [offset, size] = [2 ** 32, 2 ** 30];
  const head = tfliteFile([oneOp({ code: "NEG" }, { ...plain([size / 4]), data: { offset, size } }, vector)]);
  const reads = [];
  const file = {
    length: offset + size,
    read(start, length) {
      reads.push(start);
      return Buffer.concat([head.subarray(start, start + length)], length);
    },
  };
  const { generated } = readMlir(contentOf("a.tflite", [head], file));
  expect(reads).toEqual([0]);
  expect(generated.resources.get("buffer_1").read(size - 2, 8)).toHaveLength(2);
  expect(reads).toEqual([0, offset + size - 2]);
});

test("a finding on weights belongs to their layer, in its subgraph", () => {
  const [finding] = lint(tfliteFile([denseLayer(), denseLayer(9, "second")])).diagnostics;
  expect(finding.origin).toEqual({ name: "second", node: 0, operator: "FULLY_CONNECTED", subgraph: 1 });
});
