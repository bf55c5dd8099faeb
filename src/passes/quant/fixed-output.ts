import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const fixedOutput = defineRule({
  id: "quant/fixed-output",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary:
    "The result of softmax, logistic, tanh, l2_normalization and log_softmax has the scale and zero point that TFLite fixes for it.",
  why: "These ops have a known range, so the specification fixes their output parameters and calibrated ones will not do. Where the kernel checks them it refuses the op, which is an error. The XNNPACK delegate takes any scale on an 8-bit logistic, but the model then runs only with that delegate. Where the kernel does not check, the result may clip and accelerators may differ, which is a warning.",
  ...legacy("quant/fixed-output"),
});
