import type { Scope } from "../../../dialects/evaluate-relation.ts";
import { isCollective } from "../../../dialects/op-families.ts";
import type { OpFacts } from "../../../dialects/table.ts";
import { exampleOf } from "../../example.ts";
import { oncePerOp } from "../once-per-op.ts";
import { relationFaults } from "./relation-faults.ts";
import { type Fault, NO_FAULTS, tableRule } from "./table-rule.ts";
import { relatesTypes, traitFaults } from "./trait-faults.ts";

/** Traits overlap, so that one wrong type breaks several. A fault of element types says most. */
export function mostTellingFault(faults: readonly Fault[]): readonly Fault[] {
  const fault = faults.find(({ rule }) => rule.endsWith("/same-type")) ?? faults[0];
  return fault ? [fault] : NO_FAULTS;
}

export const checkRelations = oncePerOp((scope: Scope) =>
  mostTellingFault([...traitFaults(scope), ...relationFaults(scope, scope.facts.relations)]),
);
const selects = (facts: OpFacts): boolean => facts.relations.length > 0 || facts.traits.some(relatesTypes);

const T = "tensor<4xf32>";
const QUANTIZED = "tensor<4x!quant.uniform<i8:f32, 0.5>>";
const allReduce = (result: string) =>
  exampleOf("tf.NcclAllReduce", [T], result, 'reduction = "sum", num_devices = 2, shared_name = "grads"');

export const relationRules = [
  tableRule(
    {
      id: "op/same-type",
      summary: "The operands and results that an op's definition ties together must have the same element type.",
      why: "The verifier rejects the op: MLIR promotes nothing. Under mixed precision it is the mark of a missing cast.",
      examples: { failing: exampleOf("tf.Mul", [T, "tensor<4xbf16>"], T), passing: exampleOf("tf.Mul", [T, T], T) },
    },
    { check: checkRelations, selects },
  ),
  tableRule(
    {
      id: "all-reduce/same-type",
      summary: "The result of a collective op must have the element type of its input.",
      why: "The verifier rejects the op. A collective converts nothing: to accumulate in a wider type, cast before it.",
      examples: { failing: allReduce("tensor<4xf16>"), passing: allReduce(T) },
    },
    { check: checkRelations, selects: (facts, name) => selects(facts) && isCollective(name) },
  ),
  tableRule(
    {
      id: "quant/same-type",
      summary: "Where an op ties element types together, all or none must be quantized, and with the same storage.",
      why: "The verifier rejects the op. StableHLO lets scales and zero points differ, but not the storage type, its range, the expressed type or the granularity.",
      examples: {
        failing: exampleOf("stablehlo.multiply", [QUANTIZED, T], QUANTIZED),
        passing: exampleOf("stablehlo.multiply", [QUANTIZED, QUANTIZED], "tensor<4x!quant.uniform<i8:f32, 0.25>>"),
      },
    },
    { check: checkRelations, selects },
  ),
  tableRule(
    {
      id: "op/shape",
      summary: "Shapes must be equal, broadcast or otherwise fit together as the op's definition says.",
      why: "The verifier rejects the op. TensorFlow's binary ops broadcast as NumPy does; StableHLO's do not broadcast at all.",
      examples: {
        failing: exampleOf("tf.Mul", [T, "tensor<3xf32>"], T),
        passing: exampleOf("tf.Mul", [T, "tensor<1xf32>"], T),
      },
    },
    { check: checkRelations, selects },
  ),
];
