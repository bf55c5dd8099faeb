// FakeQuant, QuantizeV2 and the other TensorFlow ops that quantize to the range between two limits.

import { constantNumbers } from "../../../analysis/constants.ts";
import { showRange } from "../../../diagnostics/real-numbers.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import { rangedFacts } from "./tf-facts.ts";
import { ofChannel } from "./wording.ts";

/** Whether the op quantizes by its limits, and not by the range of each input. */
export function usesLimits(op: OpView): boolean {
  const byDefault = rangedFacts(op.name)?.rangeGiven;
  return byDefault === undefined || (op.attribute("range_given").flag ?? byDefault);
}

/** The minimum and the maximum, which are attributes of some ops and operands of the others. */
export function limitsOf(op: OpView): Part[] {
  const { limits = [], defaults } = rangedFacts(op.name) ?? {};
  return limits.map((name, at) => (defaults ? op.attribute(name) : op.operand(at + 1)));
}

function numbersOfLimit(limit: Part, at: number): readonly number[] | undefined {
  if (limit.place.role === "operand") return constantNumbers(limit.value);
  const number = limit.exists ? limit.float : rangedFacts(limit.op.name)?.defaults?.[at];
  return number === undefined ? undefined : [Math.fround(number)];
}

/** The first faulty one of the op's constant ranges, of which each channel has one. */
export function findRange(op: OpView, isFaulty: (min: number, max: number) => boolean) {
  const limits = usesLimits(op) ? limitsOf(op) : [];
  const [mins, maxes] = limits.map(numbersOfLimit);
  if (!mins || mins.length !== maxes?.length) return undefined;
  const channel = mins.findIndex((min, at) => isFaulty(min, maxes[at] ?? min));
  const [min, max] = [mins[channel], maxes[channel]];
  if (min === undefined || max === undefined) return undefined;
  const name = `range ${showRange([min, max])}${ofChannel(channel, mins.length)} of ${op.name}`;
  return { min, max, name, at: limits.find(({ exists }) => exists) };
}
