import { isJudgedByKernel } from "../../analysis/tflite-kernel.ts";
import { Part } from "../../dialects/part.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { disagreementIn } from "../checks/table/relations.ts";
import { refusedFor } from "../checks/table/slot-types.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Finding, listOf } from "../finding.ts";
import { defineRule } from "../rule.ts";

const iota = (type: string) => exampleOf("stablehlo.iota", [], type, "iota_dimension = 0");

/** A .tflite file often gives a scalar no rank, and may leave out an operand whose definition asks for one. */
const isLeftToKernel = ({ at }: Finding): boolean =>
  at instanceof Part && at.rank === undefined && isJudgedByKernel(at.op);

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
    const found = refused.length > 0 || relations.length === 0 ? refused : disagreementIn(op, "rank");
    return listOf(found).filter((each) => !isLeftToKernel(each));
  }),
});
