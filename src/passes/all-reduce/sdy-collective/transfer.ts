import { meshOf, operandSharding } from "../../../analysis/sharding/declared.ts";
import {
  type Axes,
  type Mesh,
  merged,
  type Sharding,
  sameAxes,
  showAxes,
  withoutSuffix,
} from "../../../ast/sharding.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import { SHARDING } from "../../../dialects/sdy/attributes.ts";
import type { Fault } from "../../checks/sdy/fault.ts";

/** The shardings on both sides of a collective. An operand without one counts as replicated. */
export interface Transfer {
  readonly op: OpView;
  readonly from: Sharding;
  readonly to: Sharding;
  readonly mesh: Mesh;
  readonly operandMesh: Mesh;
}

export function transferOf(op: OpView): Transfer | undefined {
  const [to, written] = [SHARDING.read(op.attributes.get("out_sharding")), operandSharding(op.operand(0).value)];
  if (!to || written === undefined) return undefined;
  const dimensions = to.dimensions.map(() => ({ axes: [], isOpen: true }));
  const from = written ?? { mesh: to.mesh, dimensions, replicated: [], unreduced: [], reduction: "sum" };
  const [mesh, operandMesh] = [meshOf(op.node, to.mesh), meshOf(op.node, from.mesh)];
  // Where the ranks differ, one of the two does not fit its tensor, and is reported for that.
  return mesh && operandMesh && from.dimensions.length === dimensions.length
    ? { op, from, to, mesh, operandMesh }
    : undefined;
}

export const axesAt = ({ dimensions }: Sharding, dimension: number): Axes => dimensions[dimension]?.axes ?? [];

export function mustLeave({ to }: Transfer, dimension: number, expected: Axes): Fault | undefined {
  if (sameAxes(axesAt(to, dimension), expected)) return undefined;
  return [
    `leaves dimension ${dimension} split along ${showAxes(expected)}, but its out_sharding says ${showAxes(axesAt(to, dimension))}`,
    `write ${showAxes(expected)} there, or change the op's axes`,
  ];
}

/** The axes are taken off the end of a dimension's sharding. */
export function gathers(transfer: Transfer, dimension: number, axes: Axes): Fault | undefined {
  const before = axesAt(transfer.from, dimension);
  const rest = withoutSuffix(transfer.mesh, before, axes);
  if (rest) return mustLeave(transfer, dimension, rest);
  return [
    `takes ${showAxes(axes)} from dimension ${dimension}, but its operand is split there along ${showAxes(before)}`,
    "take only the last axes of a dimension, in their order",
  ];
}

/** The axes are added at the end of a dimension's sharding. */
export const slices = (transfer: Transfer, dimension: number, axes: Axes): Fault | undefined =>
  mustLeave(transfer, dimension, merged(transfer.mesh, [...axesAt(transfer.from, dimension), ...axes]));
