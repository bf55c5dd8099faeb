import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const fakeQuantBits = defineRule({
  id: "quant/fake-quant-bits",
  severity: "error",
  stage: "verifier",
  summary: "A FakeQuant op simulates 2 to 16 bits.",
  why: "TensorFlow's verifier and its kernels reject any other num_bits.",
  ...legacy("quant/fake-quant-bits"),
});
