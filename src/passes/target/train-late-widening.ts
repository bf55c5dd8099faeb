import { REDUCING_COLLECTIVES } from "../../analysis/collective-table.ts";
import { collectiveOf } from "../../analysis/collectives.ts";
import { keepsElements, searchForward } from "../../analysis/flow.ts";
import { CASTS } from "../../analysis/op-classes.ts";
import { dataTypeOf, isHalf } from "../../ast/type-queries.ts";
import { hlo, inDialect } from "../../dialects/op-names.ts";
import type { Part } from "../../dialects/part.ts";
import { MOST_REPLICAS } from "../checks/collectives/accumulator.ts";
import { firstFinding, forOps } from "../checks/combine.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

/** What is done to summed gradients before they are applied: unpacking, and scaling to a mean. */
const UNPACKING = new Set([
  ...inDialect("tf", "Slice", "StridedSlice", "Split", "SplitV", "Unpack", "Mul", "Div", "RealDiv"),
  ...hlo("slice", "dynamic_slice", "multiply", "divide"),
]);

const widening = searchForward(
  ({ op }) => CASTS.has(op.name) && ["f32", "f64"].includes(dataTypeOf(op.results[0])?.text ?? ""),
  (use) => keepsElements(use) || UNPACKING.has(use.op.name),
);

function widenedLate(result: Part, groupSize = 0): Finding | undefined {
  const type = dataTypeOf(result)?.text;
  // A sum over a larger group gets the same advice from all-reduce/low-precision-sum, whatever the target.
  if ((type !== "bf16" && type !== "f16") || groupSize > MOST_REPLICAS[type]) return undefined;
  const cast = widening(result.value)?.op;
  const wide = dataTypeOf(cast?.results[0])?.text;
  return (
    cast && {
      message: `${result.op.name} sums in ${type}, and its result is widened to ${wide} only afterwards`,
      related: [{ at: cast, message: `widened to ${wide} here, after the rounding` }],
      help: `cast to ${wide} before the all-reduce; that doubles the bytes that are sent`,
    }
  );
}

const allReduce = (name: string, input: string, type: string) =>
  `${name} = "tf.CrossReplicaSum"(${input}, %groups) : (tensor<8x${type}>, tensor<1x4xi32>) -> tensor<8x${type}>`;

const summing = (steps: readonly string[]) => `func.func @main(%gradient: tensor<8xbf16>) -> tensor<8xf32> {
  %groups = "tf.Const"() {value = dense<[[0, 1, 2, 3]]> : tensor<1x4xi32>} : () -> tensor<1x4xi32>
  ${steps.join("\n  ")}
  func.return %1 : tensor<8xf32>
}`;

const widen = (name: string, input: string) => `${name} = "tf.Cast"(${input}) : (tensor<8xbf16>) -> tensor<8xf32>`;

export const trainLateWidening = defineRule({
  id: "target/train-late-widening",
  severity: "warning",
  stage: "target",
  targets: ["train"],
  summary: "On train, 16-bit gradients should be widened before they are summed across replicas, not after.",
  why: "Each addition of the all-reduce rounds to 16 bits, and a cast to f32 afterwards brings nothing back. The optimizer then works in f32 on sums with two or three correct digits.",
  examples: {
    failing: summing([allReduce("%0", "%gradient", "bf16"), widen("%1", "%0")]),
    passing: summing([widen("%0", "%gradient"), allReduce("%1", "%0", "f32")]),
  },

  checks: forOps(REDUCING_COLLECTIVES, (op) => {
    if (!op.results.some(isHalf)) return undefined;
    const { reduction, groupSize } = collectiveOf(op.node) ?? {};
    if ((reduction !== "sum" && reduction !== "mean") || groupSize === 1) return undefined;
    return firstFinding(op.results, (result) => widenedLate(result, groupSize));
  }),
});
