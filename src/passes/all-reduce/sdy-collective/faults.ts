// What each of Shardy's collectives must make of its operand's sharding.
import {
  type Axes,
  inMeshOrder,
  merged,
  overlap,
  partsOf,
  sameAxes,
  showAxes,
  showAxis,
  showMesh,
  splitAxes,
} from "../../../ast/sharding.ts";
import { firstRepeated } from "../../../ast/sizes.ts";
import { counted } from "../../../diagnostics/wording.ts";
import { ALL_TO_ALL_MOVES, AXES, AXES_BY_DIMENSION } from "../../../dialects/sdy/attributes.ts";
import { listsFault, orderFault } from "../../checks/sdy/axes.ts";
import { type Fault, firstFault } from "../../checks/sdy/fault.ts";
import { axesAt, gathers, mustLeave, slices, type Transfer } from "./transfer.ts";

export type TransferCheck = (transfer: Transfer) => Fault | undefined;

export const staysOnMesh: TransferCheck = ({ mesh, operandMesh }) =>
  mesh === operandMesh || showMesh(mesh) === showMesh(operandMesh)
    ? undefined
    : [`has its operand on ${showMesh(operandMesh)}, but its result on ${showMesh(mesh)}`, "use the operand's mesh"];

export const byDimension =
  (attribute: string, change: typeof gathers): TransferCheck =>
  (transfer) => {
    const [lists, rank] = [
      AXES_BY_DIMENSION.read(transfer.op.attributes.get(attribute)),
      transfer.to.dimensions.length,
    ];
    if (lists && lists.length !== rank) {
      const problem = `lists axes for ${counted(lists.length, "dimension")}, but its tensor has ${rank}`;
      return [problem, "write {} for each dimension that it leaves alone"];
    }
    return lists && (listsFault(transfer.mesh, lists) ?? firstFault(lists, (axes, at) => change(transfer, at, axes)));
  };

const keepsDimensions: TransferCheck = (transfer) =>
  firstFault(transfer.from.dimensions, ({ axes }, at) => mustLeave(transfer, at, axes));

const apartFrom = (axes: Axes, others: Axes, role: string, help: string) =>
  firstFault(axes, (axis) =>
    others.some((other) => overlap(axis, other)) ? [`works over ${showAxis(axis)}, ${role}`, help] : undefined,
  );

export const allReduce: TransferCheck = (transfer) => {
  const { op, mesh, from, to } = transfer;
  const axes = AXES.read(op.attributes.get("reduction_axes")) ?? [];
  const renames = splitAxes(from).length > 0 && showMesh(from.mesh) !== showMesh(to.mesh);
  if (renames) return [`has its operand on ${showMesh(from.mesh)}, but its result on ${showMesh(to.mesh)}`, "use one"];
  return (
    keepsDimensions(transfer) ??
    listsFault(mesh, [axes]) ??
    orderFault(mesh, axes, "reduction") ??
    apartFrom(axes, splitAxes(from), "along which its operand is split", "to join shards, use sdy.all_gather") ??
    apartFrom(axes, from.replicated, "on which its operand is declared replicated", "there is nothing to reduce") ??
    apartFrom(axes, to.unreduced, "on which its result is still declared unreduced", "drop it from out_sharding")
  );
};

function addsUnreduced({ mesh, from, to }: Transfer, axes: Axes): Fault | undefined {
  const expected = merged(mesh, inMeshOrder(mesh, [...from.unreduced, ...axes]));
  if (sameAxes(expected, to.unreduced)) return undefined;
  const problem = `leaves its result unreduced on ${showAxes(expected)}, but its out_sharding says ${showAxes(to.unreduced)}`;
  return [problem, `write unreduced=${showAxes(expected)}`];
}

export const shardedToUnreduced: TransferCheck = (transfer) => {
  const axes = AXES_BY_DIMENSION.read(transfer.op.attributes.get("axes"));
  return axes && (byDimension("axes", gathers)(transfer) ?? addsUnreduced(transfer, axes.flat()));
};

export const replicatedToUnreduced: TransferCheck = (transfer) => {
  const { op, mesh, from, to } = transfer;
  const axes = AXES.read(op.attributes.get("axes"));
  if (!axes) return undefined;
  if (axes.length === 0) return ["names no axis", "remove the op"];
  const changed = from.dimensions.findIndex(
    ({ isOpen, priority }, at) => isOpen !== to.dimensions[at]?.isOpen || priority !== to.dimensions[at]?.priority,
  );
  if (changed >= 0) return [`changes the \`?\` or the priority of dimension ${changed}`, "keep the operand's"];
  return (
    keepsDimensions(transfer) ??
    listsFault(mesh, [axes]) ??
    orderFault(mesh, axes, "own") ??
    apartFrom(axes, splitAxes(from), "along which its operand is split", "use sdy.sharded_to_unreduced") ??
    apartFrom(axes, from.unreduced, "on which its operand is already unreduced", "leave that axis out") ??
    addsUnreduced(transfer, axes)
  );
};

function movedDimensionsFault(sources: readonly number[], targets: readonly number[], rank: number): Fault | undefined {
  const all = [...sources, ...targets];
  const [outside, twice] = [all.find((each) => each < 0 || each >= rank), firstRepeated(all)];
  if (all.length === 0) return ["moves nothing", "remove the op"];
  if (outside !== undefined) return [`names dimension ${outside} of a tensor of rank ${rank}`, "count from 0"];
  if (twice !== undefined) return [`names dimension ${twice} twice`, "use a second sdy.all_to_all"];
  const ascends = sources.every((source, at) => source > (sources[at - 1] ?? -1));
  return ascends ? undefined : ["must list its source dimensions in ascending order", "sort the moves"];
}

export const allToAll: TransferCheck = (transfer) => {
  const { op, mesh, from } = transfer;
  const moves = ALL_TO_ALL_MOVES.read(op.attributes.get("params"));
  if (!moves) return undefined;
  const [sources, targets] = [moves.map(({ source }) => source), moves.map(({ target }) => target)];
  const moved = new Set([...sources, ...targets]);
  const lists = moves.map(({ axes }) => axes);
  return (
    listsFault(mesh, lists) ??
    movedDimensionsFault(sources, targets, from.dimensions.length) ??
    firstFault(
      moves,
      ({ axes, source, target }) => gathers(transfer, source, axes) ?? slices(transfer, target, axes),
    ) ??
    firstFault(from.dimensions, ({ axes }, at) => (moved.has(at) ? undefined : mustLeave(transfer, at, axes)))
  );
};

export const permute: TransferCheck = ({ mesh, operandMesh, from, to }) => {
  const moves = `goes from ${showMesh(from.mesh)} to ${showMesh(to.mesh)}`;
  if (showMesh({ ...mesh, deviceIds: [] }) !== showMesh({ ...operandMesh, deviceIds: [] })) {
    return [`${moves}, which has other axes`, "only the order of the devices may differ"];
  }
  if (showMesh(from.mesh) !== showMesh(to.mesh) && showMesh(mesh) === showMesh(operandMesh)) {
    return [`${moves}, which is the same mesh under another name`, "use the operand's mesh"];
  }
  return firstFault(from.dimensions, ({ axes }, at) => {
    const [before, after] = [partsOf(mesh, axes), partsOf(mesh, axesAt(to, at))];
    const problem = `takes dimension ${at} in ${counted(before, "shard")}, but gives it in ${after}`;
    return before === after ? undefined : [problem, "a permutation keeps the size of a shard; use sdy.reshard"];
  });
};
