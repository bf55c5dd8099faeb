import { collectiveOf, spansPartitions } from "../../analysis/collectives.ts";
import { asInteger } from "../../ast/attribute-queries.ts";
import { shapeOf } from "../../ast/type-queries.ts";
import { hlo } from "../../dialects/op-names.ts";
import { defineRule } from "../rule.ts";
import { regionExample } from "./examples.ts";

const example = (length: number) => regionExample("reduce_scatter", "f32", length, ", scatter_dimension = 0 : i64");

export const scatterSize = defineRule({
  id: "all-reduce/scatter-size",
  severity: "error",
  verifier: false,
  summary: "A reduce_scatter must cut its operand into as many parts as a group has members.",
  why:
    "StableHLO's verifier checks only that the result's size divides the operand's. XLA also compares the quotient " +
    "with the group's size, and stops with an internal error.",
  examples: { failing: example(2), passing: example(4) },
  ops: hlo("reduce_scatter"),
  check(op, { report }) {
    const axis = asInteger(op.attributes.get("scatter_dimension")) ?? -1;
    const [whole = 0, part = 0] = [op.operands[0], op.results[0]].map((value) => shapeOf(value?.type)?.[axis]);
    const members = (!spansPartitions(op) && collectiveOf(op)?.groupSize) || 1;
    if (members === 1 || whole <= 0 || part <= 0 || part * members === whole) return;
    report({
      op,
      part: { result: 0 },
      message: `${op.name} cuts dimension ${axis} of size ${whole} into parts of ${part}, but each of its replica groups has ${members} members`,
      notes: ["the verifier accepts this; XLA refuses to compile it"],
      help:
        whole % members === 0
          ? `give dimension ${axis} of the result the size ${whole / members}, or change replica_groups`
          : `pad dimension ${axis} of the operand to a multiple of ${members}, or change replica_groups`,
    });
  },
});
