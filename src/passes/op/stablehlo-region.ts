import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const stablehloRegion = defineRule({
  id: "op/stablehlo-region",
  severity: "error",
  stage: "verifier",
  summary: "The regions of a StableHLO op must take and return the types that the op passes and yields.",
  why: "A reducer, comparator, branch or loop body is a function whose signature follows from the op's operands and settles its results. Only a reducer may widen its inputs. The verifier rejects any other signature.",
  ...legacy("op/stablehlo-region"),
});
