import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const callSignature = defineRule({
  id: "ir/call-signature",
  severity: "error",
  stage: "verifier",
  summary: "A call must have exactly the types of the function that it calls.",
  why: "MLIR's verifier rejects it. Unlike TensorFlow's control flow, `func.call` does not even take a static shape for a dynamic one.",
  ...legacy("ir/call-signature"),
});
