// The two limits of FakeQuant, QuantizeV2 and their kin.
import { constantNumbers } from "../../../analysis/constants.ts";
import { asBoolean, asFloat } from "../../../ast/attribute-queries.ts";
import type { Operation } from "../../../ast/operation.ts";
import { showRange } from "../../../diagnostics/real-numbers.ts";
import type { OpPart } from "../../rule.ts";
import { ofChannel } from "../wording.ts";
import { rangedFacts } from "./facts.ts";
import type { NamedOperand } from "./slices.ts";

/** Whether the op quantizes by its limits, and not by the range of each input. */
export function usesLimits(op: Operation): boolean {
  const byDefault = rangedFacts(op.name)?.rangeGiven;
  return byDefault === undefined || (asBoolean(op.attributes.get("range_given")) ?? byDefault);
}

export function limitOperands(op: Operation): NamedOperand[] {
  const facts = rangedFacts(op.name);
  if (!facts || facts.defaults) return [];
  return facts.limits.map((name, at) => ({ name, part: { operand: at + 1 }, value: op.operands[at + 1] }));
}

function constantLimits(op: Operation): (readonly number[] | undefined)[] {
  const { limits = [], defaults } = rangedFacts(op.name) ?? {};
  if (!defaults) return limitOperands(op).map(({ value }) => constantNumbers(value));
  return limits.map((name, at) => {
    const limit = op.attributes.has(name) ? asFloat(op.attributes.get(name)) : defaults[at];
    return limit === undefined ? undefined : [Math.fround(limit)];
  });
}

export interface Range {
  readonly min: number;
  readonly max: number;
  readonly part: OpPart;
  /** Such as "range [2, 6] of channel 3 of tf.QuantizeV2". */
  readonly name: string;
}

/** The first of the op's constant ranges, one for each channel, that is faulty. */
export function findRange(op: Operation, isFaulty: (min: number, max: number) => boolean): Range | undefined {
  const [mins, maxes] = usesLimits(op) ? constantLimits(op) : [];
  if (!mins || mins.length !== maxes?.length) return undefined;
  const channel = mins.findIndex((min, at) => isFaulty(min, maxes[at] ?? min));
  const [min, max] = [mins[channel], maxes[channel]];
  if (min === undefined || max === undefined) return undefined;
  const part = limitOperands(op)[0]?.part ?? { attribute: op.attributes.has("min") ? "min" : "max" };
  return { min, max, part, name: `range ${showRange([min, max])}${ofChannel(channel, mins.length)} of ${op.name}` };
}
