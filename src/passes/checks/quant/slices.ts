import { DYNAMIC } from "../../../ast/types.ts";
import { counted } from "../../../diagnostics/wording.ts";
import type { Part } from "../../../dialects/part.ts";
import type { Finding } from "../../finding.ts";
import { axisExists, fromStart } from "../axis.ts";
import { unmet } from "../requirement.ts";

/** Each list of parameters has one entry for each slice of the data along the axis. */
export function onePerSlice(data: Part, axis: number, lists: readonly Part[]): Finding | undefined {
  const size = data.size(axis);
  const list = lists.find(({ count = size }) => count !== size);
  if (size === DYNAMIC || !list) return undefined;
  const requirement = `must have ${counted(size, "element")}, one for each slice along axis ${axis}`;
  return unmet(list, requirement, `pass ${counted(size, "value")}`, `has ${list.count}`);
}

/** Like `onePerSlice`, along an axis that an attribute names, and which must exist. */
export function slicedAlong(data: Part, axis: Part, lists: readonly Part[]): Finding | undefined {
  const missing = axisExists(axis, data.rank, fromStart);
  if (missing)
    return { ...missing, help: `use -1 for the whole tensor${data.rank ? `, or an axis below ${data.rank}` : ""}` };
  return axis.integer === undefined ? undefined : onePerSlice(data, axis.integer, lists);
}
