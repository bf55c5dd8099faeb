import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const xlaKernel = defineRule({
  id: "target/xla-kernel",
  severity: "error",
  stage: "target",
  targets: ["xla"],
  summary: "On xla, XLA must be able to compile every op with its element types.",
  why: "A function with jit_compile=True is compiled as a whole, and one op that XLA lacks makes its first call fail. Where the module marks its compiled parts, only they are held to this.",
  ...legacy("target/xla-kernel"),
});
