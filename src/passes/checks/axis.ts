import type { Part } from "../../dialects/part.ts";
import type { Finding } from "../finding.ts";
import { unmet } from "./requirement.ts";

/** The least and the greatest axis that an op takes for a tensor of some rank. */
export type AxisRange = (rank: number) => readonly [least: number, most: number];

export const fromEitherEnd: AxisRange = (rank) => [-rank, rank - 1];
export const fromStart: AxisRange = (rank) => [0, rank - 1];

/** Each number of `axis`, an attribute or a constant operand, names an axis of a tensor of that rank. */
export function axisExists(
  axis: Part,
  rank: number | undefined,
  range = fromEitherEnd,
  axes = axis.numbers,
): Finding | undefined {
  if (rank === undefined) return undefined;
  const [least, most] = range(rank);
  const stray = axes?.find((each) => each < least || each > most);
  if (stray === undefined) return undefined;
  const help = least > most ? "give the op a tensor of rank 1 or more" : `use an axis from ${least} to ${most}`;
  const found = `${axes?.length === 1 ? "is" : "holds"} ${stray}`;
  return unmet(axis, `must name an axis of a tensor of rank ${rank}`, help, found);
}
