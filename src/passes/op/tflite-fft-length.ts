import { escapes } from "../../analysis/target-verdict.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { TFLITE_TARGETS } from "../../targets/target-name.ts";
import { forOps } from "../checks/combine.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

function lengthsArePowersOfTwo(op: OpView) {
  const at = op.operand(1);
  const length = at.numbers?.find((each) => each > 0 && !Number.isInteger(Math.log2(each)));
  if (length === undefined) return undefined;
  return {
    at,
    message: `FFT length of ${op.name} is ${length}, but TFLite's kernel takes only a power of two`,
    notes: ["the converter writes the model, and the interpreter fails to allocate its tensors"],
    help: `use the length ${2 ** Math.ceil(Math.log2(length))}, which pads each frame with zeros and gives more bins`,
  };
}

const whenConverted: Check = (op, { targets }) =>
  targets.some((target) => TFLITE_TARGETS.includes(target)) && !escapes("tflite", op.node, op.module)
    ? lengthsArePowersOfTwo(op)
    : undefined;

const transform = (length: string) =>
  exampleOf("tfl.rfft2d", ["tensor<1x400xf32>", `dense<[1, ${length}]> : tensor<2xi32>`], "tensor<1x?xcomplex<f32>>");

export const tfliteFftLength = defineRule({
  id: "op/tflite-fft-length",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "The lengths of a TFLite FFT are powers of two.",
  why: "The converter takes any length, such as the 400 samples of a 25 ms frame at 16 kHz, and the model then does not load. With --target tflite, tf.RFFT and tf.RFFT2D are checked too.",
  references: ["litert:tflite/kernels/rfft2d.cc"],
  examples: examplePair(transform, "400", "512"),
  checks: { "tfl.rfft2d": lengthsArePowersOfTwo, ...forOps(["tf.RFFT", "tf.RFFT2D"], whenConverted) },
});
