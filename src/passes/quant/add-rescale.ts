import { perTensorOf } from "../../ast/quantized.ts";
import { quantized } from "../checks/quant/examples.ts";
import { ABORTS, resultScaleTooSmall } from "../checks/quant/wording.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

/** The bits by which the add kernel shifts its operands up, by their storage width. */
const HEADROOM: Readonly<Record<number, number>> = { 8: 20, 16: 15 };

const int8 = (scale: string) => quantized("8", "i8", scale);
const addTo = (scale: string) =>
  exampleOf("tfl.add", [int8("0.1"), int8("0.2")], int8(scale), 'fused_activation_function = "RELU"');

export const addRescale = defineRule({
  id: "quant/add-rescale",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "The result scale of tfl.add is not vanishingly small beside those of its operands.",
  why: "The kernel can scale the sum up by less than 2^19, or 2^14 in int16, and beyond that it aborts the whole process with no message. The converter makes such a scale for a result that was zero throughout calibration, as behind a dead ReLU.",
  references: ["litert:tflite/kernels/add.cc"],
  examples: examplePair(addTo, "7.8e-9", "0.25"),
  checks: {
    "tfl.add": (op) => {
      const [lhs, rhs, output] = [op.operand(0), op.operand(1), op.result()].map(perTensorOf);
      const headroom = output && HEADROOM[output.storage.width];
      if (!lhs || !rhs || !output || !headroom) return undefined;
      const widest = Math.max(lhs.scale, rhs.scale);
      const least = (2 * Math.fround(widest)) / 2 ** headroom;
      if (Math.fround(output.scale) > least) return undefined;
      return {
        ...resultScaleTooSmall(op, output.scale, least, widest),
        notes: [ABORTS],
        help: "calibrate on data for which this sum is not zero, or remove the dead branch",
      };
    },
  },
});
