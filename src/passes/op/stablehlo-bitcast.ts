import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const stablehloBitcast = defineRule({
  id: "op/stablehlo-bitcast",
  severity: "error",
  stage: "verifier",
  summary: "A bitcast must keep every bit.",
  why: "bitcast_convert reinterprets memory. Between types of different widths, the narrower side needs a last dimension that holds the pieces of one wide element; real and complex types never mix. The verifier rejects anything else.",
  ...legacy("op/stablehlo-bitcast"),
});
