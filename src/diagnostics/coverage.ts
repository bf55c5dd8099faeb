import { counted, grouped } from "./wording.ts";

/** Numbers of ops, by their names. */
export type OpCounts = Record<string, number>;

export interface Coverage {
  ops: number;
  /** Ops whose custom syntax was skipped. */
  unread: number;
  /** Ops that were read but are in no table. */
  unchecked: number;
  /** For each named target, the ops of which nothing is known there. */
  uncheckedOnTarget?: Record<string, number>;
  /** The ops that any of the other fields counts, each of them once. */
  uncheckedOps: OpCounts;
}

export const noCoverage = (): Coverage => ({ ops: 0, unread: 0, unchecked: 0, uncheckedOps: {} });

/** An op may have any name, even `constructor` or `__proto__`, so plain assignment would not do. */
export function addCount(counts: OpCounts, name: string, count = 1): void {
  if (Object.hasOwn(counts, name)) counts[name] = (counts[name] ?? 0) + count;
  else Object.defineProperty(counts, name, { value: count, enumerable: true, writable: true, configurable: true });
}

export function addCoverage(total: Coverage, part: Coverage): void {
  total.ops += part.ops;
  total.unread += part.unread;
  total.unchecked += part.unchecked;
  for (const [name, count] of Object.entries(part.uncheckedOps)) addCount(total.uncheckedOps, name, count);
  for (const [target, count] of Object.entries(part.uncheckedOnTarget ?? {})) {
    total.uncheckedOnTarget ??= {};
    addCount(total.uncheckedOnTarget, target, count);
  }
}

export const uncheckedCount = ({ uncheckedOps }: Coverage): number =>
  Object.values(uncheckedOps).reduce((sum, count) => sum + count, 0);

const MOST_NAMED = 5;
const LONGEST_NAME = 60;

/** The commonest ops first: `acme.add (3), acme.mul and 2 other kinds`. */
export function countsText(counts: OpCounts): string {
  const all = Object.entries(counts).sort(([, a], [, b]) => b - a);
  const named = all.slice(0, MOST_NAMED).map(([name, count]) => {
    const shown = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name || "one without a name";
    return count > 1 ? `${shown} (${grouped(count)})` : shown;
  });
  return `${named.join(", ")}${all.length > MOST_NAMED ? ` and ${counted(all.length - MOST_NAMED, "other kind")}` : ""}`;
}
