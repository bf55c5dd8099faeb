import { allReduceExample } from "../checks/collectives/examples.ts";
import { forOps } from "../checks/combine.ts";
import { constraints } from "../checks/hlo/constraints.ts";
import { valuesIn } from "../checks/hlo/inputs.ts";
import { reducer } from "../checks/hlo/reducer.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const reducesEach = (slot: string) =>
  reducer((op) => valuesIn(op, slot).map((part) => ({ inputs: [part], seeds: [part] })));

export const reducerType = defineRule({
  id: "all-reduce/reducer-type",
  severity: "error",
  stage: "verifier",
  summary: "A StableHLO all-reduce must accumulate in its operand's kind of type, at least as wide.",
  why: "The region takes two scalars of one type and returns one. Each operand is converted to that type first, and the verifier rejects a change of kind, or a narrower integer.",
  references: ["stablehlo:stablehlo/dialect/TypeInference.cpp"],
  examples: examplePair((sum) => allReduceExample({ operand: "i32", sum }), "i16", "i64"),
  checks: {
    ...forOps(["stablehlo.all_reduce", "mhlo.all_reduce"], constraints({ C5: reducesEach("operands") })),
    "stablehlo.collective_reduce": constraints({ C4: reducesEach("data") }),
    ...forOps(["stablehlo.reduce_scatter", "mhlo.reduce_scatter"], constraints({ C7: reducesEach("operand") })),
  },
});
