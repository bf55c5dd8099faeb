import type { Rounding } from "../../../analysis/rounding.ts";
import type { FloatFormat } from "../../../ast/float-formats.ts";
import { showReal } from "../../../diagnostics/real-numbers.ts";
import type { OpView } from "../../../dialects/op-view.ts";

/** As people write it: 70000, 1e-12, -1e9. Seven digits hide the noise of a number that was once an f32. */
export const showNumber = (value: number, digits = 7): string => showReal(value, digits).replace("+", "");

/** The place and message of a finding on a constant number that an op rounds. */
export function roundedConstant(op: OpView, { source, type }: Rounding, shown: string, outcome: string) {
  const action = source ? `casts the constant ${shown} to` : `writes ${shown} in`;
  return {
    at: source ? op.operand(0) : op.attribute("value"),
    message: `${op.name} ${action} ${type.text}, where it ${outcome}`,
    related: source ? [{ at: source, message: "the constant is written here" }] : [],
  };
}

/** What a number that is too large becomes. */
export const overflowResult = (value: number, { hasInfinity }: FloatFormat): string =>
  hasInfinity ? `${value < 0 ? "-" : ""}infinity` : "NaN";

/** The least integer whose square is beyond the `largest` number of a type. */
export const tooLargeToSquare = (largest: number) => Math.ceil(Math.sqrt(largest));
