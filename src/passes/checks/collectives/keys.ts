import { keyPositionsOf } from "../../../analysis/collectives.ts";
import type { Member } from "../../../analysis/group-members.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import type { RelatedPlace } from "../../finding.ts";

export const KEY_NAMES = ["group_size", "group_key", "instance_key"] as const;

/** A key is an operand of some ops, and an attribute of others. */
export function keyOf(op: OpView, name: (typeof KEY_NAMES)[number]): Part {
  const index = keyPositionsOf(op.name)[KEY_NAMES.indexOf(name)];
  return index === undefined ? op.attribute(name) : op.operand(index);
}

export const callOf = ({ call }: Member): RelatedPlace[] =>
  call ? [{ at: call, message: "with the keys that this call passes" }] : [];
