import { sameType } from "../../ast/type-queries.ts";
import { allReduceExample } from "../checks/collectives/examples.ts";
import { forOps, when } from "../checks/combine.ts";
import { constraints } from "../checks/hlo/constraints.ts";
import { resultsFromRegion } from "../checks/hlo/regions.ts";
import { scattersStatically } from "../checks/hlo/shapes.ts";
import { resultPer } from "../checks/hlo/type-lists.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const reducerResult = defineRule({
  id: "all-reduce/reducer-result",
  severity: "error",
  stage: "verifier",
  summary: "The result of a StableHLO all-reduce has the element type of its reducer.",
  why: "A sum that is accumulated in a wider type is not converted back, so the verifier rejects a result of the operand's type.",
  references: ["stablehlo:stablehlo/dialect/TypeInference.cpp"],
  examples: examplePair((result) => allReduceExample({ operand: "bf16", sum: "f32", result }), "bf16", "f32"),
  checks: {
    ...forOps(
      ["stablehlo.all_reduce", "mhlo.all_reduce"],
      constraints({ C6: resultPer("operands"), C7: resultsFromRegion() }),
    ),
    "stablehlo.collective_reduce": constraints({ C3: resultPer("data"), unnumbered: resultsFromRegion() }),
    ...forOps(
      ["stablehlo.reduce_scatter", "mhlo.reduce_scatter"],
      constraints({ C9: when(scattersStatically, resultsFromRegion(0, sameType)) }),
    ),
  },
});
