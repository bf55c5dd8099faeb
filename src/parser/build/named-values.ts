import type { Value } from "../../ast/operation.ts";
import { canonicalName } from "../../ast/value-names.ts";
import type { ValueName } from "../scan/value-name.ts";

/** A number further ahead would leave the list mostly empty. */
const LONGEST_STEP = 64;

const hasKey = ({ name }: Value, key: string): boolean =>
  name === key || (name.length === key.length + "#0".length && canonicalName(name) === key);

/**
 * The values of one region. The printer numbers names in order, so most fit in a list by that number, which is much
 * quicker than a map of 100,000 strings.
 */
export class NamedValues {
  private readonly numbered: (Value | undefined)[] = [];
  private firstNumber = 0;
  private others: Map<string, Value> | undefined;
  /** A new name mostly has a higher number, and so is not worth hashing. */
  private highestOfOthers = -1;

  get({ key, number }: ValueName): Value | undefined {
    const value = this.inSlot(number - this.firstNumber);
    if (value && hasKey(value, key)) return value;
    return number <= this.highestOfOthers ? this.others?.get(key) : undefined;
  }

  set({ key, number }: ValueName, value: Value): void {
    const { numbered } = this;
    if (numbered.length === 0) this.firstNumber = number;
    const slot = number - this.firstNumber;
    const taken = this.inSlot(slot);
    if (slot >= 0 && slot < numbered.length + LONGEST_STEP && (!taken || hasKey(taken, key))) numbered[slot] = value;
    else {
      this.others ??= new Map();
      this.others.set(key, value);
      this.highestOfOthers = Math.max(this.highestOfOthers, number);
    }
  }

  private inSlot(slot: number): Value | undefined {
    return slot >= 0 && slot < this.numbered.length ? this.numbered[slot] : undefined;
  }
}
