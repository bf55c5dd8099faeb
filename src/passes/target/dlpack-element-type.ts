import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const dlpackElementType = defineRule({
  id: "target/dlpack-element-type",
  severity: "error",
  stage: "target",
  targets: ["dlpack"],
  summary: "On dlpack, the arguments and results of a public function must have element types that DLPack carries.",
  why: "TensorFlow's to_dlpack and from_dlpack refuse 8-bit floats, 4-bit integers, quantized types, strings, resources and variants. The types inside the function do not matter.",
  ...legacy("target/dlpack-element-type"),
});
