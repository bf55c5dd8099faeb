import { type ValueName, valueName } from "../scan/value-name.ts";

/** `%name` or `%name:count`, before the `=` of an op. */
export interface ResultGroup {
  readonly written: ValueName;
  readonly count: number;
}

export const resultCountOf = (groups: readonly ResultGroup[]): number =>
  groups.reduce((total, group) => total + group.count, 0);

/** The names of the results as their uses write them, such as `%a` or `%a#1`. */
export function resultNamesOf(groups: readonly ResultGroup[]): ValueName[] {
  const names: ValueName[] = [];
  for (const { written, count } of groups) {
    if (count === 1) names.push(written);
    else for (let at = 0; at < count; at++) names.push(valueName(`${written.name}#${at}`, written.start, written.end));
  }
  return names;
}
