import { describeLoss, fitsExactly, floatLoss } from "../../analysis/conversion-loss.ts";
import { beforeMoves, keepsElements, producerOf, searchBackward, searchForward } from "../../analysis/flow.ts";
import { CASTS } from "../../analysis/op-classes.ts";
import { typeOriginOf } from "../../analysis/type-origin.ts";
import { roundToFormat } from "../../ast/float-formats.ts";
import { definingOp } from "../../ast/navigation.ts";
import type { Operation } from "../../ast/operation.ts";
import { bitWidth, dataTypeOf, isHalf } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { defineRule } from "../rule.ts";
import { castsExample } from "./examples.ts";
import { leavesRange, roundingOf } from "./rounded-constants.ts";

const isWideFloat = (type: Type | undefined): boolean => type?.kind === "float" && type.width > 16;

function widens(op: Operation): boolean {
  const [from, to] = [dataTypeOf(op.operands[0]), dataTypeOf(op.results[0])];
  return CASTS.has(op.name) && from !== undefined && to !== undefined && fitsExactly(from, to);
}

const beforeWidening = searchBackward((use) => keepsElements(use) || widens(use.op));

/** The type that a cast's data really has, however it was widened since, and what the cast loses of it. */
function lossOf(cast: Operation) {
  const [from, to] = [dataTypeOf(beforeWidening(cast.operands[0])), dataTypeOf(cast.results[0])];
  const loss = floatLoss(from, to);
  return from && to && loss && !isSettledConstant(cast) ? { from, to, loss } : undefined;
}

/** A constant that the cast keeps exactly is no fault, and one that leaves the range has its own finding. */
function isSettledConstant(cast: Operation): boolean {
  const rounding = roundingOf(cast);
  if (!rounding) return false;
  const exact = rounding.values.every((value) => Object.is(roundToFormat(value, rounding.format), value));
  return exact || leavesRange(rounding);
}

export const halfSwap = defineRule({
  id: "precision/half-swap",
  severity: "warning",
  verifier: false,
  summary: "Data should not be cast from bf16 to f16, or from f16 to bf16.",
  why:
    "Both have 16 bits, but neither holds the other. From bf16 to f16, 1e5 becomes infinity and 1e-8 becomes 0. " +
    "From f16 to bf16, 3 bits go and 1.001 becomes 1. A detour through f32 changes nothing.",
  examples: { failing: castsExample("bf16", "f16"), passing: castsExample("bf16", "f32") },
  ops: [...CASTS],
  concerns: (op) => isHalf(op.results[0]),
  check(op, { report }) {
    const lossy = lossOf(op);
    if (!lossy || bitWidth(lossy.from) !== 16) return;
    const { from, to, loss } = lossy;
    report({
      op,
      part: { operand: 0 },
      message: `${op.name} casts ${from.text} data to ${to.text}, which ${describeLoss(loss, to)}`,
      label: `holds ${from.text} data`,
      notes: [loss.range ? "1e5 becomes infinity, and 1e-8 becomes 0" : "1.001 becomes 1, and 65504 becomes 65536"],
      help: `stay in ${from.text}, or cast to f32, which holds both`,
    });
  },
});

const useInNarrowType = searchForward(({ op }) => !widens(op), keepsElements);

/** Whether a cast returns data to the type that it was widened from, as a layer of a mixed-precision model does. */
function endsWideStretch(cast: Operation): boolean {
  const start = definingOp(typeOriginOf(cast.operands[0]));
  return (
    start !== undefined && widens(start) && dataTypeOf(start.operands[0])?.text === dataTypeOf(cast.results[0])?.text
  );
}

export const castRoundTrip = defineRule({
  id: "precision/cast-round-trip",
  severity: "warning",
  verifier: false,
  summary: "A float should not be narrowed only to be widened again.",
  why:
    "The result looks like f32 but has the precision of the type between: through bf16, 1.003 becomes 1 and 257 " +
    "becomes 256. It is no fault where the narrow value is also used as it is, where 16-bit data returns to its type " +
    "after a step in f32, or through an 8-bit float, which is how quantization is simulated.",
  examples: { failing: castsExample("f32", "bf16", "f32"), passing: castsExample("bf16", "f32", "bf16") },
  ops: [...CASTS],
  concerns: (op) => isWideFloat(dataTypeOf(op.results[0])) && widens(op),
  check(op, { report }) {
    const wide = dataTypeOf(op.results[0]);
    const narrowing = producerOf(beforeMoves(op.operands[0]));
    const lossy = narrowing && CASTS.has(narrowing.name) ? lossOf(narrowing) : undefined;
    if (!narrowing || !lossy || !isWideFloat(lossy.from) || lossy.to.text === wide?.text) return;
    const { from, to, loss } = lossy;
    if ((bitWidth(to) ?? 0) < 16 || useInNarrowType(narrowing.results[0]) || endsWideStretch(narrowing)) return;
    report({
      op,
      part: { operand: 0 },
      message: `${op.name} ends a round trip ${from.text} → ${to.text} → ${wide?.text} with nothing between, which ${describeLoss(loss, to)}`,
      related: [{ op: narrowing, message: `narrowed to ${to.text} here` }],
      help: `remove the cast to ${to.text}, and use the ${from.text} value`,
    });
  },
});
