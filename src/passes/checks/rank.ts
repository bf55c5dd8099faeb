import type { Part } from "../../dialects/part.ts";
import type { Finding } from "../finding.ts";
import { RESHAPE, unmet } from "./requirement.ts";

export type Ranks = number | readonly [least: number, most: number];

export const orMore = (least: number): Ranks => [least, Number.POSITIVE_INFINITY];

function describe(least: number, most: number): string {
  if (least === most) return least === 0 ? "be a scalar" : `have rank ${least}`;
  if (!Number.isFinite(most)) return `have rank ${least} or more`;
  return `have rank ${least} ${most === least + 1 ? "or" : "to"} ${most}`;
}

/** `rank` is given where a verifier takes it from somewhere else than the part's type. */
export function hasRank(part: Part, ranks: Ranks, rank = part.rank): Finding | undefined {
  const [least, most] = typeof ranks === "number" ? [ranks, ranks] : ranks;
  if (rank === undefined || (rank >= least && rank <= most)) return undefined;
  return unmet(part, `must ${describe(least, most)}`, RESHAPE, `has rank ${rank}`);
}
