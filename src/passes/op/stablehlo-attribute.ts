import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const stablehloAttribute = defineRule({
  id: "op/stablehlo-attribute",
  severity: "error",
  stage: "verifier",
  summary: "The precision, algorithm, accuracy and channel attributes of a StableHLO op must be ones that go together.",
  why: "The verifier rejects a dot algorithm that no hardware has, a tolerance that its mode ignores, a channel of the wrong direction, and the like.",
  ...legacy("op/stablehlo-attribute"),
});
