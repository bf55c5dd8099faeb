import { counted } from "../../../diagnostics/wording.ts";
import { bind, type Side, shareOut, slotsOf, valuesOf } from "../../../dialects/bind.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { OpFacts, Slot } from "../../../dialects/table.ts";
import type { Finding } from "../../finding.ts";

const ARITY_MARKS = { optional: "?", variadic: "…" };

/** Such as " (input, bias?)". Empty unless every slot has a name. */
export function slotList(slots: readonly Slot[]): string {
  if (slots.length === 0 || slots.some((slot) => !slot.name)) return "";
  return ` (${slots.map(({ name, arity }) => name + (arity ? ARITY_MARKS[arity] : "")).join(", ")})`;
}

function expectedCount(slots: readonly Slot[], noun: string): string {
  const variable = slots.filter((slot) => slot.arity);
  const fixed = slots.length - variable.length;
  if (variable.length === 0) return counted(fixed, noun);
  if (variable.every((slot) => slot.arity === "optional")) return `${fixed} or ${counted(slots.length, noun)}`;
  return `at least ${counted(fixed, noun)}`;
}

/** The op's `count` operands, results, regions or successors can be shared out among the slots. */
export function fillsSlots(op: OpView, noun: string, slots: readonly Slot[], count: number): Finding | undefined {
  if (shareOut(slots, count)) return undefined;
  const tooFew = count < slots.filter((slot) => !slot.arity).length;
  const missing = slots.every((slot) => slot.name && !slot.arity) ? slots.slice(count) : [];
  const lacking = `${noun}${missing.length === 1 ? "" : "s"}${slotList(missing)}`;
  return {
    message: `${op.name} has ${counted(count, noun)}, but takes ${expectedCount(slots, noun)}${slotList(slots)}`,
    help: tooFew ? `add the missing ${lacking}` : `remove the ${noun}s that it has no place for`,
  };
}

export function valueCount(op: OpView, facts: OpFacts, side: Side): Finding | undefined {
  if (op.fitsDefinition) return undefined;
  const binding = bind(op, facts, side);
  const isMiscounted = "fault" in binding && binding.fault === "count";
  return isMiscounted ? fillsSlots(op, side, slotsOf(facts, side), valuesOf(op, side).length) : undefined;
}
