import { asNumbers } from "../ast/attribute-queries.ts";
import { sum } from "../ast/numbers.ts";
import type { OpSignature } from "../ast/operation.ts";
import type { OpFacts, Slot, ValueSlot } from "./table.ts";

export type Side = "operand" | "result";

/** How many values belong to each slot (a named operand or result in the op's definition), or why they do not fit. */
export type Binding =
  | { readonly sizes: readonly number[] }
  | { readonly fault: "count" | "segments-missing" | "segments-wrong" | "unknown" };

export const slotsOf = (facts: OpFacts, side: Side) => (side === "operand" ? facts.operands : facts.results);
export const valuesOf = <Op extends OpSignature>(op: Op, side: Side): Op["operands"] | Op["results"] =>
  side === "operand" ? op.operands : op.results;

/** An operand or a result, as a finding names it. */
export const partAt = (side: Side, index: number): { readonly operand: number } | { readonly result: number } =>
  side === "operand" ? { operand: index } : { result: index };

export const hasSegments = (facts: OpFacts, side: Side): boolean =>
  facts.traits.includes(side === "operand" ? "AttrSizedOperandSegments" : "AttrSizedResultSegments");

/** The name of the attribute that holds the segment sizes: the older spelling where the op has that. */
export function segmentAttribute(op: OpSignature, side: Side): string {
  const older = `${side}_segment_sizes`;
  return op.attributes.has(older) ? older : `${side}SegmentSizes`;
}

const fitsArity = ({ arity }: Slot, size: number): boolean =>
  size === 1 || (size === 0 && arity !== undefined) || (size > 1 && arity === "variadic");

function takeOneEach(slots: readonly Slot[], count: number): boolean {
  if (slots.length !== count) return false;
  for (let at = 0; at < count; at++) if (slots[at]?.arity) return false;
  return true;
}

/** Divides `count` items among slots, assuming that all the optional and variadic slots have the same size. */
export function shareOut(slots: readonly Slot[], count: number): number[] | undefined {
  if (takeOneEach(slots, count)) return new Array(count).fill(1);
  const variable = slots.filter((slot) => slot.arity).length;
  const spare = count - (slots.length - variable);
  if (variable === 0 ? spare !== 0 : spare % variable !== 0) return undefined;
  const each = spare / variable;
  return slots.every((slot) => !slot.arity || fitsArity(slot, each))
    ? slots.map((slot) => (slot.arity ? each : 1))
    : undefined;
}

export function bind(op: OpSignature, facts: OpFacts, side: Side): Binding {
  const slots = slotsOf(facts, side);
  const count = valuesOf(op, side).length;
  if (!hasSegments(facts, side)) {
    const sizes = shareOut(slots, count);
    if (sizes) return { sizes };
    // Upstream never checks that several lists are of one length, and in TensorFlow's own graphs they often are not.
    const lists = slots.filter((slot) => slot.arity).length;
    return { fault: lists > 1 && count >= slots.length - lists ? "unknown" : "count" };
  }
  const attribute = op.attributes.get(segmentAttribute(op, side));
  // As a property, the sizes are all 0 by default.
  if (!attribute && count === 0 && slots.every((slot) => slot.arity)) return { sizes: slots.map(() => 0) };
  if (!attribute) return { fault: "segments-missing" };
  if (attribute.kind === "unknown") return { fault: "unknown" };
  const sizes = asNumbers(attribute);
  if (sizes?.length !== slots.length || sum(sizes) !== count) return { fault: "segments-wrong" };
  const misfits = slots.flatMap((slot, at) =>
    fitsArity(slot, sizes[at] ?? -1) ? [] : { slot, size: sizes[at] ?? -1 },
  );
  if (misfits.length === 0) return { sizes };
  // Upstream does not notice several values in a group that is meant for exactly one.
  return { fault: misfits.every(({ slot, size }) => !slot.arity && size > 1) ? "unknown" : "segments-wrong" };
}

/** The slot of each operand or result, in order. */
export type BoundSlots = readonly ValueSlot[];

/** Undefined where the values do not fit the slots. */
export function boundSlots(op: OpSignature, facts: OpFacts, side: Side): BoundSlots | undefined {
  const slots = slotsOf(facts, side);
  if (takeOneEach(slots, valuesOf(op, side).length)) return slots;
  const binding = bind(op, facts, side);
  if (!("sizes" in binding)) return undefined;
  const bound: ValueSlot[] = [];
  slots.forEach((slot, at) => {
    for (let left = binding.sizes[at] ?? 0; left > 0; left--) bound.push(slot);
  });
  return bound;
}

/** The positions of the operands or results in the slot of that name. */
export function positionsNamed(op: OpSignature, facts: OpFacts, side: Side, name: string): number[] {
  const positions: number[] = [];
  boundSlots(op, facts, side)?.forEach((slot, index) => {
    if (slot.name === name) positions.push(index);
  });
  return positions;
}

/** Such as "operand `x`", "operand `values[1]`" or, where no name is known, "result #0". */
export function describeValue(op: OpSignature, slots: BoundSlots | undefined, side: Side, index: number): string {
  const slot = slots?.[index];
  if (!slot?.name) return side === "result" && op.results.length === 1 ? "the result" : `${side} #${index}`;
  if (slot.arity === "variadic") return `${side} \`${slot.name}[${index - (slots?.indexOf(slot) ?? 0)}]\``;
  return slot.name === side ? `the ${side}` : `${side} \`${slot.name}\``;
}
