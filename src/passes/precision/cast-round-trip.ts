import { castLossOf, widens } from "../../analysis/cast-loss.ts";
import { describeLoss } from "../../analysis/conversion-loss.ts";
import { beforeMoves, keepsElements, producerOf, searchForward } from "../../analysis/flow.ts";
import { CASTS } from "../../analysis/op-classes.ts";
import { typeOriginOf } from "../../analysis/type-origin.ts";
import { definingOp } from "../../ast/navigation.ts";
import type { Operation } from "../../ast/operation.ts";
import { bitWidth, dataTypeOf } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { forOps } from "../checks/combine.ts";
import { castsExample } from "../checks/precision/examples.ts";
import { defineRule } from "../rule.ts";

const isWideFloat = (type: Type | undefined): boolean => type?.kind === "float" && type.width > 16;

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
  stage: "advice",
  summary: "A float should not be narrowed only to be widened again.",
  why: "The result looks like f32 but has the precision of the type between: through bf16, 1.003 becomes 1 and 257 becomes 256. Three cases are not reported: the narrow value is also used as it is, 16-bit data returns to its type after a step in f32, or the type between is an 8-bit float, which is how quantization is simulated.",
  examples: { failing: castsExample("f32", "bf16", "f32"), passing: castsExample("bf16", "f32", "bf16") },
  checks: forOps(CASTS, (op) => {
    const wide = dataTypeOf(op.result());
    if (!isWideFloat(wide) || !widens(op)) return undefined;
    const narrowing = producerOf(beforeMoves(op.operand(0).value));
    const lossy = narrowing && CASTS.has(narrowing.name) && castLossOf(narrowing);
    if (!lossy || !isWideFloat(lossy.from) || lossy.to.text === wide?.text) return undefined;
    const { from, to, loss } = lossy;
    if ((bitWidth(to) ?? 0) < 16 || useInNarrowType(narrowing.results[0]) || endsWideStretch(narrowing))
      return undefined;
    return {
      at: op.operand(0),
      message: `${op.name} ends a round trip ${from.text} → ${to.text} → ${wide?.text} with nothing between, which ${describeLoss(loss, to)}`,

      related: [{ at: narrowing, message: `narrowed to ${to.text} here` }],
      help: `remove the cast to ${to.text}, and use the ${from.text} value`,
    };
  }),
});
