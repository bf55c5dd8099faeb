import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const tflRuntimeShape = defineRule({
  id: "op/tfl-runtime-shape",
  severity: "error",
  stage: "verifier",
  verifierFor: "tflite",
  finishedOnly: true,
  summary:
    "tfl.add, tfl.sub, tfl.mul and tfl.strided_slice stay within the ranks and the broadcasts that TFLite has kernels for.",
  why: "The kernels broadcast and slice only up to rank 6. Above it the shapes must be known to be equal, and the converter lets a quantized int16 add have only equal shapes. It checks this at the end of a conversion, and fails.",
  ...legacy("op/tfl-runtime-shape"),
});
