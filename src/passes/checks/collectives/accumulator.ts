import { floatLoss } from "../../../analysis/conversion-loss.ts";
import { dialectOf } from "../../../ast/navigation.ts";
import { dataTypeOf } from "../../../ast/type-queries.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";

/** The largest groups that may sum in 16 bits, unless the user sets others. */
export const MOST_REPLICAS = { bf16: 8, f16: 256 };

/** The reducer's argument, the result of a `shard` op, or else the input. */
export function accumulatorOf(op: OpView): Part | undefined {
  if (op.regionCount > 0) return op.region().args?.[0];
  return dialectOf(op.name) === "shard" ? op.result() : op.operand(0);
}

/** The first operand that loses range or precision when it is converted to the accumulator's type. */
export function lossyOperand(op: OpView) {
  const accumulator = accumulatorOf(op);
  const to = dataTypeOf(accumulator);
  for (const operand of op.operands) {
    const from = dataTypeOf(operand);
    const loss = floatLoss(from, to);
    if (accumulator && from && to && loss) return { operand, accumulator, from, to, loss };
  }
  return undefined;
}
