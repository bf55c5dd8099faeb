import { exactIntegerLimit } from "../../analysis/conversion-loss.ts";
import { CASTS } from "../../analysis/op-classes.ts";
import { outcomeOf, roundingOf } from "../../analysis/rounding.ts";
import { roundToFormat } from "../../ast/float-formats.ts";
import { dataTypeOf, isHalf } from "../../ast/type-queries.ts";
import { forOps } from "../checks/combine.ts";
import { castConstantExample } from "../checks/precision/examples.ts";
import { roundedConstant } from "../checks/precision/rounding.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const inexactInteger = defineRule({
  id: "precision/inexact-integer",
  severity: "warning",
  stage: "advice",
  summary: "An integer constant should not change when it is cast to a 16-bit float.",
  why: "bf16 holds every integer only up to 256, and f16 up to 2048. Above that a count, size or id is silently rounded.",
  examples: examplePair((value) => castConstantExample(value, "i32", "bf16"), "257", "256"),
  checks: forOps(CASTS, (op) => {
    const rounding = isHalf(op.result()) && dataTypeOf(op.operand(0))?.kind === "integer" && roundingOf(op.node);
    if (!rounding || outcomeOf(rounding).overflows.length > 0) return undefined;
    const { format, type } = rounding;
    const changed = outcomeOf(rounding).firstChanged;
    if (changed === undefined) return undefined;
    return {
      ...roundedConstant(op, rounding, String(changed), `is rounded to ${roundToFormat(changed, format)}`),
      label: `${type.text} holds every integer only up to ${exactIntegerLimit(type)}`,
      help: "cast it to f32, and narrow only the result of the arithmetic",
    };
  }),
});
