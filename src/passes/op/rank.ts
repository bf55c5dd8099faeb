import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { disagreementIn } from "../checks/table/relations.ts";
import { refusedFor } from "../checks/table/slot-types.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const iota = (type: string) => exampleOf("stablehlo.iota", [], type, "iota_dimension = 0");

export const opRank = defineRule({
  id: "op/rank",
  severity: "error",
  stage: "types",
  summary: "An operand or result must have the rank, or the static shape, that the op's definition asks for.",
  why: "The verifier rejects the op. A tensor of one element is no scalar unless its rank is 0.",
  references: ["llvm:mlir/include/mlir/IR/CommonTypeConstraints.td"],
  examples: examplePair(iota, "tensor<?xi32>", "tensor<4xi32>"),
  checks: forDefinedOps((op, { relations }) => {
    // A definition may ask for a rank in the type of a slot, or in a relation.
    const refused = refusedFor(op, "rank");
    return refused.length > 0 || relations.length === 0 ? refused : disagreementIn(op, "rank");
  }),
});
