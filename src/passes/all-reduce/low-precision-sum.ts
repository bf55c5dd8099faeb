import { operatorOf } from "../../analysis/arithmetic.ts";
import { REDUCING_COLLECTIVES } from "../../analysis/collective-table.ts";
import { collectiveOf } from "../../analysis/collectives.ts";
import { constantScalar } from "../../analysis/constants.ts";
import { searchForward } from "../../analysis/flow.ts";
import { membersOf } from "../../analysis/group-members.ts";
import { typeCauseOf } from "../../analysis/type-origin.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { accumulatorOf, lossyOperand, MOST_REPLICAS } from "../checks/collectives/accumulator.ts";
import { reduceExample } from "../checks/collectives/examples.ts";
import { forOps } from "../checks/combine.ts";
import { accumulatingInF32 } from "../checks/fixes.ts";
import type { Findings } from "../finding.ts";
import { defineRule, type RuleContext } from "../rule.ts";

/** The worst relative error, in percent, of a sum of that many values from [0.5, 1.5], added one by one. */
const MEASURED_ERRORS = [
  { replicas: 2, bf16: 0.38, f16: 0.05 },
  { replicas: 4, bf16: 0.67, f16: 0.08 },
  { replicas: 8, bf16: 0.97, f16: 0.11 },
  { replicas: 16, bf16: 1.2, f16: 0.14 },
  { replicas: 64, bf16: 2.6, f16: 0.23 },
  { replicas: 256, bf16: 5.2, f16: 0.67 },
  { replicas: 1024, bf16: 51, f16: 1.4 },
  { replicas: 4096, bf16: 88, f16: 2.7 },
];

const ERROR_OF_ONE_ROUNDING = { bf16: 0.39, f16: 0.05 };

const LARGEST_F16 = 65504;

const scalingDown = searchForward(({ op, operand }) => {
  const operator = operatorOf(op);
  if (operator === "divide") return operand === 0;
  return operator === "multiply" && Math.abs(constantScalar(op.operands[1 - operand]) ?? 1) < 1;
});

const divisionOf = ({ value }: Part) => scalingDown(value);

function expectedError(type: "bf16" | "f16", size: number): string {
  const below = MEASURED_ERRORS.findLast(({ replicas }) => replicas <= size);
  const above = MEASURED_ERRORS.find(({ replicas }) => replicas >= size);
  if (!above) return `over ${below?.[type]}%`;
  return !below || below === above ? `up to ${above[type]}%` : `${below[type]}% to ${above[type]}%`;
}

function sumsFewReplicas(
  op: OpView,
  { options }: RuleContext<Record<"maxBf16Replicas" | "maxF16Replicas", number>>,
): Findings {
  const type = dataTypeOf(accumulatorOf(op))?.text;
  if ((type !== "bf16" && type !== "f16") || op.once(lossyOperand)) return undefined;
  const { reduction, groupSize: agreedSize = 0 } = collectiveOf(op.node) ?? {};
  const groupSize = Math.max(agreedSize, ...membersOf(op.node).map((member) => member.groupSize ?? 0));
  const limit = type === "bf16" ? options.maxBf16Replicas : options.maxF16Replicas;
  if ((reduction !== "sum" && reduction !== "mean") || groupSize <= limit) return undefined;
  const division = type === "f16" && reduction === "sum" ? op.results.map(divisionOf).find(Boolean) : undefined;
  const overflows = division !== undefined || (type === "f16" && reduction === "mean");
  const takes = `${op.name} takes a ${reduction} over ${groupSize} replicas in ${type}`;
  const errors = `expect errors of ${expectedError(type, groupSize)}`;
  const overflow = `divides only afterwards, so a mean beyond ${Number((LARGEST_F16 / groupSize).toPrecision(3))} overflows`;
  return {
    at: op.operand(0),
    message: division ? `${takes} and ${overflow}` : `${takes}: ${errors}`,
    label: `accumulated in ${type}`,
    related: division && [{ at: division.op, message: `a sum beyond ${LARGEST_F16} is already infinite here` }],
    notes: [
      ...(overflows ? [division ? `below that, ${errors}` : `it ${overflow}`] : []),
      `summed in f32 and rounded once, the error is at most ${ERROR_OF_ONE_ROUNDING[type]}%`,
    ],
    help:
      op.regionCount > 0
        ? `use f32 for the reducer and the result, and convert the result back to ${type}`
        : `cast the input to f32, and the result back to ${type}`,
    fix: accumulatingInF32(op, dataTypeOf(accumulatorOf(op))),
    cause: typeCauseOf(op.operand(0).value),
  };
}

export const lowPrecisionSum = defineRule({
  id: "all-reduce/low-precision-sum",
  severity: "warning",
  stage: "runtime",
  summary: "A sum or mean over many replicas should not accumulate in bf16 or f16.",
  why: "Every partial sum is rounded to 16 bits, so the error grows with the group: in bf16 to 2.6% over 64 replicas and 51% over 1024. Summing in f32 and rounding once costs 0.39% at any size. An f16 sum also overflows before it is divided: the mean of 600 over 128 replicas is infinite. Min and Max are exact, and never reported.",
  references: ["tensorflow:tensorflow/dtensor/mlir/dtensor_mixed_precision_reduce.cc"],
  examples: { failing: reduceExample({ type: "bf16", size: 64 }), passing: reduceExample({ type: "bf16", size: 8 }) },
  options: {
    maxBf16Replicas: {
      default: MOST_REPLICAS.bf16,
      description: "The largest group that may sum in bf16. DTensor widens above 8.",
    },
    maxF16Replicas: {
      default: MOST_REPLICAS.f16,
      description: "The largest group that may sum in f16. Above 256 the error nears 1%.",
    },
  },
  checks: forOps(REDUCING_COLLECTIVES, sumsFewReplicas),
});
