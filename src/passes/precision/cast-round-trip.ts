import { castLossOf, widens } from "../../analysis/cast-loss.ts";
import { describeLoss } from "../../analysis/conversion-loss.ts";
import { isCompensated } from "../../analysis/numbers/compensation.ts";
import { type Numbers, numbersAround, termsOf } from "../../analysis/numbers/numbers.ts";
import { findUser, isAny } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { CASTS } from "../../analysis/op-classes.ts";
import { typeOriginOf } from "../../analysis/type-origin.ts";
import { definingOp } from "../../ast/navigation.ts";
import type { Operation } from "../../ast/operation.ts";
import { bitWidth, dataTypeOf } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { memoize } from "../../collections/memoize.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { firstFinding, forOps } from "../checks/combine.ts";
import { castsExample } from "../checks/precision/examples.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const isWideFloat = (type: Type | undefined): boolean => type?.kind === "float" && type.width > 16;

const isWidening = ({ op, operator }: Term): boolean => operator === "convert" && widens(op);
const isMove = isAny("move");
const isUsedNarrow = (term: Term): boolean =>
  findUser(term, (user) => !isMove(user) && !isWidening(user), isMove) !== undefined;

/** The 16-bit types that a module casts data to for the sake of computing in them. Its layers then pass those on. */
const workingTypesOf = memoize((numbers: Numbers) => {
  const types = new Set<string>();
  for (const cast of numbers.computing("convert")) {
    if (cast.isSmallFloat && !types.has(cast.typeName) && isUsedNarrow(cast)) types.add(cast.typeName);
  }
  return types;
});

/** Whether a cast returns data to the type that it was widened from, as a layer of a mixed-precision model does. */
function endsWideStretch(cast: Operation): boolean {
  const start = definingOp(typeOriginOf(cast.operands[0]));
  return (
    start !== undefined && widens(start) && dataTypeOf(start.operands[0])?.text === dataTypeOf(cast.results[0])?.text
  );
}

function roundTrip(op: OpView, widening: Term): Finding | undefined {
  const narrowing = widening.inputs[0]?.unmoved;
  if (narrowing?.operator !== "convert" || workingTypesOf(numbersAround(widening.op)).has(narrowing.typeName))
    return undefined;
  const lossy = castLossOf(narrowing);
  if (!lossy || !isWideFloat(lossy.from) || lossy.to.text === widening.typeName) return undefined;
  const { from, to, loss } = lossy;
  if ((bitWidth(to) ?? 0) < 16 || isUsedNarrow(narrowing) || endsWideStretch(narrowing.op) || isCompensated(narrowing))
    return undefined;
  return {
    at: op.operand(0),
    message: `${op.name} ends a round trip ${from.text} → ${to.text} → ${widening.typeName} with nothing between, which ${describeLoss(loss, to)}`,
    related: [{ at: narrowing.op, message: `narrowed to ${to.text} here` }],
    help: `remove the cast to ${to.text}, and use the ${from.text} value`,
    fix: [{ kind: "bypass", first: narrowing.op, second: op, message: `drop the cast to ${to.text}` }],
  };
}

export const castRoundTrip = defineRule({
  id: "precision/cast-round-trip",
  severity: "warning",
  stage: "advice",
  summary: "A float should not be narrowed only to be widened again.",
  why: "The result looks like f32 but has the precision of the type between: through bf16, 1.003 becomes 1 and 257 becomes 256. These are not reported: the module computes in the narrow type, as a mixed-precision model does between its layers; the rounding error is kept, as in error feedback; or the type between is an 8-bit float, which is how quantization is simulated.",
  examples: { failing: castsExample("f32", "bf16", "f32"), passing: castsExample("bf16", "f32", "bf16") },
  checks: forOps(CASTS, (op) => {
    const isCandidate =
      isWideFloat(dataTypeOf(op.result())) && dataTypeOf(op.operand(0))?.kind === "float" && widens(op);
    return isCandidate ? firstFinding(termsOf(op.result().value), (term) => roundTrip(op, term)) : undefined;
  }),
});
