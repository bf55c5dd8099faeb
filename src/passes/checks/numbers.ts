// Checks on the numbers of an attribute or a constant operand.
import { firstRepeated } from "../../ast/sizes.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { Part } from "../../dialects/part.ts";
import type { Finding } from "../finding.ts";
import { unmet } from "./requirement.ts";

export function noneBelow(list: Part, least: number, numbers = list.numbers): Finding | undefined {
  const stray = numbers?.find((number) => number < least);
  if (stray === undefined) return undefined;
  return unmet(list, `must hold no number below ${least}`, `use numbers of ${least} or more`, `holds ${stray}`);
}

/** `reason` says where the wanted length comes from, such as "one for each axis of operand `x`". */
export function hasLength(
  list: Part,
  wanted: number | undefined,
  reason: string,
  length = list.numbers?.length,
): Finding | undefined {
  if (wanted === undefined || length === undefined || length === wanted) return undefined;
  const entries = counted(wanted, "entry", "entries");
  return unmet(list, `must have ${entries} (${reason})`, `give it ${entries}`, `has ${length}`);
}

export function namesEachAxisOnce(list: Part, axes = list.numbers): Finding | undefined {
  const twice = axes && firstRepeated(axes);
  if (twice === undefined) return undefined;
  return unmet(list, "must name each axis once", "remove or correct the second one", `names ${twice} twice`);
}
