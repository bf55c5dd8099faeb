import type { Value } from "../../ast/operation.ts";
import { canonicalName } from "../../ast/value-names.ts";
import type { ValueName } from "../scan/value-name.ts";

/** A name whose number is further than this past the end of the list goes in the map, so that the list stays dense. */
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
  /** The highest number of a name in the map. A name with a higher one cannot be there, which saves a look-up. */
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
