import { expect, test } from "vitest";
import { parseModule } from "../../parser/parse-module.ts";
import { contentOf, inMemory } from "../../readers/content.ts";
import { readMlir } from "../../readers/read-mlir.ts";
import { tfliteFile } from "../../tools/testing/tflite-file.ts";
import { oneOp, quantized } from "../../tools/testing/tflite-samples.ts";
import { balanceOf, jumpOf, reachOf, whenSuspect } from "./layer-measures.ts";

const SIZE = 1000;

/** A layer whose weights are in the file, and are all the same within a channel. */
function layerWith(weightOf) {
  const data = Int8Array.from({ length: SIZE * SIZE }, (_, at) => weightOf(Math.floor(at / SIZE)));
  const tensors = [quantized([1, SIZE], "INT8", [0.5]), { ...quantized([SIZE, SIZE], "INT8", [0.25]), data }];
  const bytes = tfliteFile([oneOp({ code: "FULLY_CONNECTED" }, ...tensors, quantized([1, SIZE], "INT8", [2]))]);
  const file = {
    length: bytes.length,
    bytesRead: 0,
    read(offset, length) {
      file.bytesRead += length;
      return bytes.subarray(offset, offset + length);
    },
  };
  const { module } = parseModule(readMlir(contentOf("a.tflite", [bytes], file)));
  return { op: module.ops.find(({ name }) => name === "tfl.fully_connected"), module, file };
}

test("the measures of a layer come from the weights in its file", () => {
  const { op, module } = layerWith((channel) => (channel === 777 ? -100 : 4));
  expect(reachOf(op, module).value).toBe((0.5 * SIZE * 100 * 0.25) / 2);
  expect(jumpOf(op, module).value).toBe((0.5 * 4 * 0.25) / (2 * 255));
  expect(balanceOf(op, module)).toMatchObject({ value: 4, channels: SIZE, empty: 0 });
});

test("a healthy layer is cleared by a small sample, and a suspect one is read in full", () => {
  const isUnbalanced = (value) => value < 1;
  const healthy = layerWith(() => 90);
  expect(whenSuspect(balanceOf, isUnbalanced, healthy.op, healthy.module)).toBeUndefined();
  expect(healthy.file.bytesRead).toBeLessThan(30_000);

  const { op, module } = layerWith((channel) => (channel === 777 ? 127 : 0));
  expect(whenSuspect(balanceOf, isUnbalanced, op, module)).toMatchObject({ channels: SIZE, empty: SIZE - 1 });
});

test("bytes that follow a constant's elements in its buffer are not taken for weights", () => {
  const data = new Uint8Array(2 * 5000 + 3).fill(1);
  const [plain, factors] = [quantized([5000], "INT16", [1]), { ...quantized([5000], "INT16", [1]), data }];
  const bytes = tfliteFile([oneOp({ code: "MUL" }, plain, factors, plain)]);
  const { module } = parseModule(readMlir(contentOf("a.tflite", [bytes], inMemory(bytes))));
  const op = module.ops.find(({ name }) => name === "tfl.mul");
  expect(jumpOf(op, module).weight).toBe(0x0101);
});
