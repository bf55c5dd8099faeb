import { exactIntegerLimit } from "../../analysis/conversion-loss.ts";
import { lostPositionsIn } from "../../analysis/numbers/positions.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { counted } from "../../diagnostics/wording.ts";
import { forOperators, forSmallTerms } from "../checks/precision/terms.ts";
import { exampleOf, examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

function inexact(term: Term): Finding | undefined {
  const lost = lostPositionsIn(term);
  if (!lost) return undefined;
  const { counter, count, position, rounded } = lost;
  const positions = counted(count, "position");
  const action = counter === term ? `counts ${positions} in` : `casts ${positions} to`;
  return {
    message: `${term.op.name} ${action} ${term.typeName}, which holds every integer only up to ${exactIntegerLimit(term.type)}`,
    related: counter === term ? [] : [{ at: counter.op, message: "the positions are counted here" }],
    notes: [`position ${position} becomes ${rounded}`],
    help: "keep the positions in i32 or f32, and narrow only what is computed from them, such as their sine",
  };
}

const iotaExample = (type: string) =>
  exampleOf("stablehlo.iota", [], `tensor<4096x${type}>`, "iota_dimension = 0 : i64");

export const inexactPositions = defineRule({
  id: "precision/inexact-positions",
  severity: "warning",
  stage: "advice",
  summary: "Positions should not be counted in, or cast to, a small float that cannot tell them apart.",
  why: "bf16 holds every integer only up to 256, and f16 up to 2048. Of 4096 positions, 769 stay distinct in bf16, so neighbouring tokens get one position embedding, and a model degrades only on long inputs.",
  examples: examplePair(iotaExample, "bf16", "f32"),
  checkModule: forSmallTerms(forOperators(["iota", "range", "convert"], inexact)),
});
