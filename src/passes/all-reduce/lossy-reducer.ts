import { collectivesWhere } from "../../analysis/collective-table.ts";
import { describeLoss, floatLoss } from "../../analysis/conversion-loss.ts";
import { lossyOperand } from "../checks/collectives/accumulator.ts";
import { regionExample } from "../checks/collectives/examples.ts";
import { forOps } from "../checks/combine.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const lossyReducer = defineRule({
  id: "all-reduce/lossy-reducer",
  severity: "warning",
  stage: "runtime",
  summary:
    "The reducer of a StableHLO collective, or the result of a `shard` one, should hold every value of its operand's float type.",
  why: "Each operand is converted to the reducer's type first. The verifier accepts a narrower float, although the specification forbids it. Both accept f16 for bf16 and the reverse, although one loses range and the other precision.",
  references: ["stablehlo:docs/spec.md", "stablehlo:stablehlo/dialect/TypeInference.cpp"],
  examples: examplePair((type) => regionExample("all_reduce", type, 8), "bf16", "f32"),
  checks: forOps(
    collectivesWhere(({ reduction }) => reduction === "region" || reduction === "shard-enum"),
    (op) => {
      const lossy = op.once(lossyOperand);
      if (!lossy) return undefined;
      const { operand, accumulator, from, to, loss } = lossy;
      const wider = floatLoss(to, from) ? "f32" : from.text;
      return {
        at: operand,
        message: `${op.name} accumulates ${from.text} values in ${to.text}, which ${describeLoss(loss, to)}`,
        label: `has ${from.text}`,

        related: [{ at: accumulator, message: `accumulates in ${to.text}` }],
        notes: ["each replica's operand is narrowed before it is reduced"],
        help: `use ${wider} for ${op.regionCount > 0 ? "the reducer and " : ""}the result; if the loss is meant, convert the operand first`,
      };
    },
  ),
});
