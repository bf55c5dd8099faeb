import { producerOf } from "../../analysis/flow.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { showRange, showReal } from "../../diagnostics/real-numbers.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";
import { quantized } from "./examples.ts";
import { perTensorOf } from "./types/uniform.ts";

const QUANTIZES = [
  "tfl.quantize",
  "stablehlo.uniform_quantize",
  "quant.qcast",
  "quantfork.qcast",
  "quantization.qcast",
];
const DEQUANTIZES = new Set([
  "tfl.dequantize",
  "stablehlo.uniform_dequantize",
  "quant.dcast",
  "quantfork.dcast",
  "quantization.dcast",
]);

/** Quantizers give a tensor that was always zero a range about this wide, and there is nothing in it to lose. */
const DEAD_RANGE = 1e-5;

/** The quantized value behind an operand: itself, or what was dequantized to make it. */
function storedSource(value: Value): Value | undefined {
  const producer = producerOf(value);
  return producer && DEQUANTIZES.has(producer.name) ? producer.operands[0] : value;
}

const requantizing = (scale: string) => {
  const result = quantized("8", "i8", `${scale}:-128`);
  return exampleOf("tfl.quantize", [quantized("8", "i8", "0.00390625:-128")], result, `qtype = ${result}`);
};

function collapse(op: Operation, operand: Value, fewestSteps: number) {
  const [from, to] = [perTensorOf(storedSource(operand)), perTensorOf(op.results[0])];
  if (!from || !to || from.range[1] - from.range[0] < DEAD_RANGE) return undefined;
  const steps = (from.range[1] - from.range[0]) / to.scale;
  // Storage of a few bits has few steps by design.
  const available = Math.min(...[from, to].map(({ storage }) => storage.max - storage.min));
  return steps < Math.min(fewestSteps, available / 4) ? { from, to, steps } : undefined;
}

export const collapsedRange = defineRule({
  id: "quant/collapsed-range",
  severity: "warning",
  verifier: false,
  summary: "Requantizing leaves a tensor enough distinct values.",
  why: "Ops such as concatenation need one scale for all their operands, so the quantizer rescales each to the widest. Scores in [0, 1] joined to box coordinates in [0, 640] then all come out as 0, with no diagnostic.",
  options: {
    fewestSteps: { default: 8, description: "A range that covers fewer steps of the new scale is reported." },
  },
  examples: examplePair(requantizing, "2.5", "0.0078125"),
  // A uint8 concatenation rescales its operands itself.
  ops: [...QUANTIZES, "tfl.concatenation"],
  check(op, { options, report }) {
    for (const [operand, value] of op.operands.entries()) {
      const found = collapse(op, value, options.fewestSteps);
      if (!found) continue;
      const { from, to, steps } = found;
      return report({
        op,
        part: { operand },
        message: `${op.name} rescales values in ${showRange(from.range)} to scale ${showReal(to.scale, 3)}, where that whole range is ${showReal(steps, 2)} steps`,
        label: `scale ${showReal(from.scale)}`,
        notes: [
          `the result's range is ${showRange(to.range)}, so ${steps < 1 ? "nearly all the values become one" : `about ${Math.round(steps) + 1} distinct values are left`}`,
        ],
        help: "keep this tensor apart from the wide one whose scale it must share, bring both to one range first, or use int16",
      });
    }
  },
});
