import fc from "fast-check";
import { expect, test } from "vitest";
import { rarerOutcomeOfDamage } from "../../tools/testing/damage.ts";
import { tfliteFile } from "../../tools/testing/tflite-file.ts";
import { oneOp, plain, sampleModels } from "../../tools/testing/tflite-samples.ts";
import { contentOf } from "../content.ts";
import { tflite } from "./reader.ts";

const read = (bytes) => tflite.read(contentOf("a.tflite", [bytes]));
const models = sampleModels().map(([, bytes]) => bytes);
const vector = plain([4]);

const word = fc.oneof(
  fc.integer({ min: -4, max: 300 }),
  fc.constantFrom(2 ** 31 - 1, -(2 ** 31), 2 ** 30, 65535),
  fc.integer(),
);
const edit = fc.record({ at: fc.noBias(fc.nat()), word, width: fc.constantFrom(1, 2, 4) });

test("a damaged model is refused with a reason, or gives text that parses and that no rule fails on", {
  timeout: 0,
}, () => {
  const forbidden = /^(syntax|internal|input\/(no-mlir|log-lines))/;
  expect(rarerOutcomeOfDamage({ files: models, edit, read, forbidden, seed: 13 })).toBeGreaterThan(0.1);
});

test("a model that is cut anywhere before its last padding is refused", () => {
  const [model] = models;
  for (let length = 8; length < model.length - 8; length++)
    expect(() => read(model.subarray(0, length))).toThrow(/cut short/);
});

test.each([
  [{ inputs: [7] }, vector, /refers to tensor 7, but has only 2/],
  [{ opcode_index: 3 }, vector, /refers to operator code 3/],
  [
    { code: "CALL_ONCE", builtin_options: { kind: "CallOnceOptions", init_subgraph_index: 5 } },
    vector,
    /refers to subgraph 5/,
  ],
  [{}, { ...vector, buffer: 9 }, /refers to buffer 9/],
  [{}, { ...vector, data: { offset: 64, size: 2 ** 50 } }, /buffer 1 ends at byte \d+, but the file has/],
])("%j on %j says what is wrong", (operator, tensor, reason) => {
  expect(() => read(tfliteFile([oneOp(operator, tensor, vector)]))).toThrow(reason);
});

test("a small file that would print as a huge text is refused", () => {
  const graph = oneOp({ code: "ADD_N", inputs: Array(20_000).fill(0) }, plain(Array(20_000).fill(1)), vector);
  expect(() => read(tfliteFile([graph]))).toThrow(/its MLIR text would be longer than/);
});

test("a small file whose operators all name the same data is refused", () => {
  const custom = { code: "CUSTOM", large_custom_options_offset: 8, large_custom_options_size: 4000 };
  const graph = { ...oneOp({}, vector), operators: Array(200).fill(custom) };
  expect(() => read(tfliteFile([graph]))).toThrow(/its parts overlap/);
});
