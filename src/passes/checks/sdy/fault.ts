import type { Finding, Place } from "../../finding.ts";

/** What is wrong, in words that follow the name of the thing, and what to change. */
export type Fault = readonly [problem: string, help: string];

export const faultFinding = (at: Place, subject: string, fault: Fault | undefined): Finding | undefined =>
  fault && { at, message: `${subject} ${fault[0]}`, help: fault[1] };

export function firstFault<Item>(items: Iterable<Item>, check: (item: Item, index: number) => Fault | undefined) {
  let index = 0;
  for (const item of items) {
    const fault = check(item, index++);
    if (fault) return fault;
  }
  return undefined;
}
