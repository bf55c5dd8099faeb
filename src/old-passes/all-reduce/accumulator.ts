import { COLLECTIVES } from "../../analysis/collective-table.ts";
import { collectiveOf } from "../../analysis/collectives.ts";
import { describeLoss, floatLoss } from "../../analysis/conversion-loss.ts";
import { membersOf } from "../../analysis/group-members.ts";
import { typeCauseOf } from "../../analysis/type-origin.ts";
import { entryBlock } from "../../ast/navigation.ts";
import type { Operation } from "../../ast/operation.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import { defineRule } from "../rule.ts";
import { reduceExample, regionExample } from "./examples.ts";

/** The reducer's argument, or the input of an op that has no reducer. */
const accumulatorOf = (op: Operation) => (op.regions.length > 0 ? entryBlock(op)?.args[0] : op.operands[0]);

function lossyOperand(op: Operation) {
  const to = dataTypeOf(accumulatorOf(op));
  for (const [operand, value] of op.operands.entries()) {
    const from = dataTypeOf(value);
    const loss = floatLoss(from, to);
    if (from && to && loss) return { operand, from, to, loss };
  }
  return undefined;
}

export const lossyReducer = defineRule({
  id: "all-reduce/lossy-reducer",
  severity: "warning",
  verifier: false,
  summary: "The reducer of a StableHLO collective should hold every value of its operand's float type.",
  why:
    "Each operand is converted to the reducer's type first. The verifier accepts a narrower float, although the " +
    "specification forbids it. Both accept f16 for bf16 and the reverse, although one loses range and the other precision.",
  examples: { failing: regionExample("all_reduce", "bf16", 8), passing: regionExample("all_reduce", "f32", 8) },
  ops: (name) => COLLECTIVES.get(name)?.reduction === "region",
  check(op, { report }) {
    const lossy = lossyOperand(op);
    const accumulator = accumulatorOf(op);
    if (!lossy || !accumulator) return;
    const { operand, from, to, loss } = lossy;
    const wider = floatLoss(to, from) ? "f32" : from.text;
    report({
      op,
      part: { operand },
      message: `${op.name} accumulates ${from.text} values in ${to.text}, which ${describeLoss(loss, to)}`,
      label: `has ${from.text}`,
      related: [{ value: accumulator, message: `accumulates in ${to.text}` }],
      notes: ["each replica's operand is narrowed before it is reduced"],
      help: `use ${wider} for the reducer and the result; if the loss is meant, convert the operand first`,
    });
  },
});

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

function expectedError(type: "bf16" | "f16", size: number): string {
  const below = MEASURED_ERRORS.findLast(({ replicas }) => replicas <= size);
  const above = MEASURED_ERRORS.find(({ replicas }) => replicas >= size);
  if (!above) return `over ${below?.[type]}%`;
  return !below || below === above ? `up to ${above[type]}%` : `${below[type]}% to ${above[type]}%`;
}

export const lowPrecisionSum = defineRule({
  id: "all-reduce/low-precision-sum",
  severity: "warning",
  verifier: false,
  summary: "A sum or mean over many replicas should not accumulate in bf16 or f16.",
  why:
    "Every partial sum is rounded to 16 bits, so the error grows with the group: in bf16 to 2.6% over 64 replicas and " +
    "51% over 1024. Summing in f32 and rounding once costs 0.39% at any size. Min and Max are exact, and never reported.",
  examples: { failing: reduceExample({ type: "bf16", size: 64 }), passing: reduceExample({ type: "bf16", size: 8 }) },
  options: {
    maxBf16Replicas: { default: 8, description: "The largest group that may sum in bf16. DTensor widens above 8." },
    maxF16Replicas: {
      default: 256,
      description: "The largest group that may sum in f16. Above 256 the error nears 1%.",
    },
  },
  ops: (name) => COLLECTIVES.get(name)?.reduction !== undefined,
  check(op, { options, report }) {
    const type = dataTypeOf(accumulatorOf(op))?.text;
    if ((type !== "bf16" && type !== "f16") || lossyOperand(op)) return;
    const { reduction, groupSize: agreedSize = 0 } = collectiveOf(op) ?? {};
    const groupSize = Math.max(agreedSize, ...membersOf(op).map((member) => member.groupSize ?? 0));
    const limit = type === "bf16" ? options.maxBf16Replicas : options.maxF16Replicas;
    if ((reduction !== "sum" && reduction !== "mean") || groupSize <= limit) return;
    const overflows = type === "f16" && reduction === "mean";
    report({
      op,
      part: { operand: 0 },
      message: `${op.name} takes a ${reduction} over ${groupSize} replicas in ${type}: expect errors of ${expectedError(type, groupSize)}`,
      label: `accumulated in ${type}`,
      notes: [
        `summed in f32 and rounded once, the error is at most ${ERROR_OF_ONE_ROUNDING[type]}%`,
        ...(overflows ? ["the division comes last, so a sum beyond 65504 makes the mean infinite"] : []),
      ],
      help:
        op.regions.length > 0
          ? `use f32 for the reducer and the result, and convert the result back to ${type}`
          : `cast the input to f32, and the result back to ${type}`,
      cause: typeCauseOf(op.operands[0]),
    });
  },
});
