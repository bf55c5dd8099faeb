// Partial results must be combined with the operator that their sharding names.
import { collectiveOf } from "../../../analysis/collectives.ts";
import { type Axes, overlap } from "../../../ast/sharding.ts";
import type { TransferCheck } from "./faults.ts";

const within = (others: Axes) => (axis: Axes[number]) => others.some((other) => overlap(axis, other));

export const keepsOperator: TransferCheck = ({ from, to }) => {
  if (from.reduction === to.reduction || !from.unreduced.some(within(to.unreduced))) return undefined;
  return [`turns a partial ${from.reduction} into a partial ${to.reduction}`, `write unreduced=${from.reduction}{…}`];
};

export const finishesWithOperator: TransferCheck = ({ op, from, to }) => {
  const own = collectiveOf(op.node)?.reduction;
  if (own === from.reduction || from.unreduced.every(within(to.unreduced))) return undefined;
  return [`takes the ${own} of what is a partial ${from.reduction}`, `reduce with ${from.reduction}`];
};

export const leavesPartialSum: TransferCheck = ({ to }) =>
  to.reduction === "sum" ? undefined : [`can leave only a partial sum, not a partial ${to.reduction}`, "use sum"];
