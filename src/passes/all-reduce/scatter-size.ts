import { collectiveOf } from "../../analysis/collectives.ts";
import { spansPartitions } from "../../analysis/groups.ts";
import { regionExample } from "../checks/collectives/examples.ts";
import { forOps } from "../checks/combine.ts";
import { defineRule } from "../rule.ts";

const example = (length: number) => regionExample("reduce_scatter", "f32", length, ", scatter_dimension = 0 : i64");

export const scatterSize = defineRule({
  id: "all-reduce/scatter-size",
  severity: "error",
  stage: "runtime",
  summary: "A reduce_scatter must cut its operand into as many parts as a group has members.",
  why: "StableHLO's verifier checks only that the result's size divides the operand's. XLA also compares the quotient with the group's size, and stops with an internal error.",
  references: ["xla:xla/service/hlo_verifier.cc"],
  examples: { failing: example(2), passing: example(4) },
  checks: forOps(["stablehlo.reduce_scatter", "mhlo.reduce_scatter"], (op) => {
    const axis = op.attribute("scatter_dimension").integer ?? -1;
    const [whole = 0, part = 0] = [op.operand(0), op.result()].map(({ shape }) => shape?.[axis]);
    const members = (!spansPartitions(op.node) && collectiveOf(op.node)?.groupSize) || 1;
    if (members === 1 || whole <= 0 || part <= 0 || part * members === whole) return undefined;
    return {
      at: op.result(),
      message: `${op.name} cuts dimension ${axis} of size ${whole} into parts of ${part}, but each of its replica groups has ${members} members`,
      notes: ["the verifier accepts this; XLA refuses to compile it"],
      help:
        whole % members === 0
          ? `give dimension ${axis} of the result the size ${whole / members}, or change replica_groups`
          : `pad dimension ${axis} of the operand to a multiple of ${members}, or change replica_groups`,
    };
  }),
});
