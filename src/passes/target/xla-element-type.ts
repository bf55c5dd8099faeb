import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const xlaElementType = defineRule({
  id: "target/xla-element-type",
  severity: "error",
  stage: "target",
  targets: ["xla", "tpu"],
  summary: "On xla and tpu, compiled code may use only the element types that the backend has.",
  why: "XLA has no strings and no 16-bit qint types, and a TPU has no complex<f64> either. Any op on such a value fails to compile.",
  ...legacy("target/xla-element-type"),
});
