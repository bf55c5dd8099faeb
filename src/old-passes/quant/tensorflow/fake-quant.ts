import { asBoolean, asInteger } from "../../../ast/attribute-queries.ts";
import type { Operation } from "../../../ast/operation.ts";
import { shapeOf } from "../../../ast/type-queries.ts";
import { showRange } from "../../../diagnostics/real-numbers.ts";
import { exampleOf, examplePair } from "../../example.ts";
import { defineRule } from "../../rule.ts";
import { rangedFacts } from "./facts.ts";
import { findRange, limitOperands } from "./limits.ts";
import { sliceCountFault } from "./slices.ts";

const isFakeQuant = (name: string): boolean => rangedFacts(name)?.fake === true;

const withArguments = (attributes: string) =>
  exampleOf("tf.FakeQuantWithMinMaxArgs", ["tensor<8xf32>"], "tensor<8xf32>", attributes);

const bitsOf = (op: Operation): number => asInteger(op.attributes.get("num_bits")) ?? 8;

export const fakeQuantBits = defineRule({
  id: "quant/fake-quant-bits",
  severity: "error",
  verifier: true,
  summary: "A FakeQuant op simulates 2 to 16 bits.",
  why: "TensorFlow's verifier and its kernels reject any other num_bits.",
  examples: examplePair(withArguments, "num_bits = 32 : i64", "num_bits = 16 : i64"),
  ops: isFakeQuant,
  local: true,
  check(op, { report }) {
    const bits = bitsOf(op);
    if (bits >= 2 && bits <= 16) return;
    report({
      op,
      part: { attribute: "num_bits" },
      message: `num_bits of ${op.name} is ${bits}, but must be from 2 to 16`,
      help: bits > 16 ? "use 16 bits, or remove the op to keep the tensor in float" : "use 2 bits or more",
    });
  },
});

export const fakeQuantRange = defineRule({
  id: "quant/fake-quant-range",
  severity: "error",
  verifier: true,
  summary: "The min of FakeQuantWithMinMaxArgs is below its max.",
  why: "An empty range has no scale, and TensorFlow's verifier rejects it. The defaults are -6 and 6.",
  examples: examplePair(withArguments, "min = 6.0 : f32, max = 0.0 : f32", "min = 0.0 : f32, max = 6.0 : f32"),
  ops: (name) => rangedFacts(name)?.defaults !== undefined,
  local: true,
  check(op, { report }) {
    const range = findRange(op, (min, max) => min >= max);
    if (!range) return;
    const help = range.min === range.max ? "give the range some width" : "swap min and max";
    report({ op, part: range.part, message: `${range.name} is empty: min must be below max`, help });
  },
});

const perChannel = (limits: string) =>
  exampleOf("tf.FakeQuantWithMinMaxVarsPerChannel", ["tensor<8x3xf32>", limits, limits], "tensor<8x3xf32>");

export const fakeQuantShape = defineRule({
  id: "quant/fake-quant-shape",
  severity: "error",
  verifier: true,
  summary:
    "The limits of a FakeQuant op are scalars, or in the per-channel form one pair for each slice of the last axis.",
  why: "TensorFlow's verifier rejects limits of any other shape. The per-channel op has no axis attribute, so the channels must come last.",
  examples: examplePair(perChannel, "tensor<8xf32>", "tensor<3xf32>"),
  ops: (name) => rangedFacts(name)?.limitRank !== undefined,
  check(op, { report }) {
    const rank = rangedFacts(op.name)?.limitRank;
    const limits = limitOperands(op);
    for (const { name, part, value } of limits) {
      const found = shapeOf(value?.type)?.length ?? rank;
      if (found === rank) continue;
      const help = rank === 0 ? "pass a scalar, or use the PerChannel op" : "pass one limit for each channel";
      return report({ op, part, message: `${name} of ${op.name} has rank ${found}, but must have rank ${rank}`, help });
    }
    const inputRank = shapeOf(op.operands[0]?.type)?.length;
    if (rank === 0 || inputRank === undefined) return;
    if (inputRank === 0) {
      const message = `inputs of ${op.name} is a scalar, but must have an axis of channels`;
      return report({ op, part: { operand: 0 }, message, help: "use tf.FakeQuantWithMinMaxVars" });
    }
    const finding = sliceCountFault(op, op.operands[0], { name: "axis", value: inputRank - 1 }, limits);
    if (finding) report(finding);
  },
});

export const rangeWithoutZero = defineRule({
  id: "quant/range-without-zero",
  severity: "warning",
  verifier: false,
  summary: "The constant range of a FakeQuant op includes zero.",
  why: "Zero must be representable, so the kernel silently slides the range until it is, and keeps its width: [2, 6] acts as [0, 4], and everything above 4 is clipped. A slide of less than one step is not reported.",
  examples: examplePair(withArguments, "min = 1.0 : f32, max = 5.0 : f32", "min = 0.0 : f32, max = 5.0 : f32"),
  ops: isFakeQuant,
  check(op, { report }) {
    const steps = 2 ** bitsOf(op) - (asBoolean(op.attributes.get("narrow_range")) ? 2 : 1);
    const range = findRange(op, (min, max) => min < max && Math.max(min, -max) > (max - min) / steps);
    if (!range) return;
    const { min, max, part, name } = range;
    const slide = min > 0 ? min : max;
    report({
      op,
      part,
      message: `${name} does not include zero, so it acts as ${showRange([min - slide, max - slide])}`,
      notes: ["the values beyond that are clipped"],
      help: `use ${showRange([Math.min(min, 0), Math.max(max, 0)])}`,
    });
  },
});
