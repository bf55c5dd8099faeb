import { product } from "../../ast/numbers.ts";
import { soundTypeOf } from "../../ast/quantized.ts";
import { DYNAMIC, type Shape } from "../../ast/types.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { quantized } from "../checks/quant/examples.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const transposing = (axis: string) =>
  exampleOf(
    "tfl.transpose",
    [quantized("2x2", "i8", ":0, {0.1, 0.2}"), "dense<[1, 0]> : tensor<2xi32>"],
    quantized("2x2", "i8", `:${axis}, {0.1, 0.2}`),
  );

/** `movedTo` gives the axes of the result that the quantized axis may become, or undefined where it cannot tell. */
const followsData = (movedTo: (axis: number, input: Shape, op: OpView) => number[] | undefined) => (op: OpView) => {
  const [input, at] = [op.operand(0), op.result()];
  const [from, to] = [soundTypeOf(input)?.axis, soundTypeOf(at)?.axis];
  if (from === undefined || to === undefined || !input.shape) return undefined;
  const axes = from < input.shape.length && to < (at.rank ?? 0) ? movedTo(from, input.shape, op) : undefined;
  if (!axes || axes.includes(to)) return undefined;
  const [fate, help] =
    axes.length === 0
      ? ["is split or merged", "keep that axis whole, or quantize per tensor"]
      : [`becomes axis ${axes[0]}`, `quantize the result along axis ${axes[0]}`];
  const message = `result of ${op.name} has its scales along axis ${to}, but the input's quantized axis ${from} ${fate}`;
  return { at, message, help };
};

export const movedAxis = defineRule({
  id: "quant/moved-axis",
  severity: "error",
  stage: "verifier",
  summary: "The quantized axis follows the data through tfl.transpose and tfl.reshape.",
  why: "Each scale belongs to one slice of the input. If the result names another axis the scales land on other elements, and TFLite's verifier rejects the op.",
  references: ["litert:tflite/converter/ir/tfl_ops.cc"],
  examples: examplePair(transposing, "0", "1"),
  checks: {
    "tfl.transpose": followsData((axis, input, op) =>
      op.operand(1).numbers?.flatMap((source, at) => (source === axis || source === axis - input.length ? at : [])),
    ),
    // The verifier checks only a reshape to a constant shape. Several axes qualify where sizes are 1.
    "tfl.reshape": followsData((axis, input, op) => {
      const output = op.result().staticShape;
      if (!output || input.includes(DYNAMIC) || !op.operand(1).numbers) return undefined;
      const before = product(input.slice(0, axis));
      return [...output.keys()].filter(
        (each) => output[each] === input[axis] && product(output.slice(0, each)) === before,
      );
    }),
  },
});
