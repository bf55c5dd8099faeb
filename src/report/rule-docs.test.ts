import { expect, test } from "vitest";
import { tflAxis } from "../passes/op/tfl-axis.ts";
import { ruleAsMarkdown, ruleAsText } from "./rule-docs.ts";
import { opsCheckedBy } from "./rule-ops.ts";

const check = () => undefined;
const opsOf = (checks) => opsCheckedBy({ ...tflAxis, checks }, String);
const where = (pattern) => (name) => (pattern.test(name) ? check : undefined);

test("a rule's ops are named by dialect, and counted where they are many", () => {
  expect(opsOf({ "tfl.b": check, "tf.A": check, "tfl.a": [check] })).toEqual(["tf.A", "tfl.a, tfl.b"]);
  expect(opsOf(where(/^(tf.Cholesky|chlo\..*|tfl\.[a-r].*)$/))).toEqual([
    "Every op of chlo",
    "tf.Cholesky",
    expect.stringMatching(/^\d+ ops of tfl$/),
  ]);
  expect(opsOf(() => check)).toEqual(["Every op"]);
  expect(opsOf(undefined)).toEqual([]);
});

test.each([ruleAsMarkdown, ruleAsText])("each format has the ops and the link upstream", (describe) => {
  expect(describe(tflAxis)).toContain("tfl.split_v");
  expect(describe(tflAxis)).toMatch(
    /github\.com\/google-ai-edge\/LiteRT\/blob\/\w+\/tflite\/converter\/ir\/tfl_ops\.cc/,
  );
});
