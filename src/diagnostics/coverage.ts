export interface Coverage {
  ops: number;
  /** Ops whose custom syntax was skipped. */
  unread: number;
  /** Ops that were read but are in no table. */
  unchecked: number;
  /** For each named target, the ops of which nothing is known there. */
  uncheckedOnTarget?: Record<string, number>;
}

export const noCoverage = (): Coverage => ({ ops: 0, unread: 0, unchecked: 0 });

export function addCoverage(total: Coverage, part: Coverage): void {
  total.ops += part.ops;
  total.unread += part.unread;
  total.unchecked += part.unchecked;
  for (const [target, count] of Object.entries(part.uncheckedOnTarget ?? {})) {
    total.uncheckedOnTarget ??= {};
    total.uncheckedOnTarget[target] = (total.uncheckedOnTarget[target] ?? 0) + count;
  }
}
