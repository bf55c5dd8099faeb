// Who takes part in a collective, in every spelling: tables of ids, mesh axes, pairs, or nothing for all replicas.
import { asInteger, asNumbers, dialectFields } from "../ast/attribute-queries.ts";
import type { Attribute, ElementsAttribute } from "../ast/attributes.ts";
import { definingOp, enclosing } from "../ast/navigation.ts";
import { product } from "../ast/numbers.ts";
import type { Operation } from "../ast/operation.ts";
import { type Axes, axisSize, deviceCount, hasAxis, type Mesh, partsOf, strideOf } from "../ast/sharding.ts";
import { shapeOf } from "../ast/type-queries.ts";
import { groupBy } from "../collections/group-by.ts";
import { memoize } from "../collections/memoize.ts";
import { MESH_AXES_GROUPS } from "../dialects/replica-groups.ts";
import { ALL_TO_ALL_MOVES, AXES, AXES_BY_DIMENSION, SHARDING } from "../dialects/sdy/attributes.ts";
import { COLLECTIVES } from "./collective-table.ts";
import { meshOf } from "./sharding/declared.ts";
import { resolveSymbol } from "./symbols.ts";

/** The devices of a larger mesh are counted, but not listed. */
export const MOST_DEVICES = 1 << 16;

type Rows = readonly (readonly number[])[];

export interface Groups {
  /** The number of members of the largest group. */
  readonly size: number;
  /** What the ids count. A device's id is its replica's times the number of partitions, plus its partition's. */
  readonly of: "replicas" | "partitions" | "devices";
  /** The ids in each group, or for a permutation each source with its target. Undefined where they cannot be read. */
  rows(): Rows | undefined;
}

/** `mhlo.num_replicas` or `mhlo.num_partitions` of the module around an op. */
export const moduleCount = (op: Operation, what: "replicas" | "partitions"): number | undefined =>
  asInteger(enclosing(op, "builtin.module")?.attributes.get(`mhlo.num_${what}`));

export const idsUpTo = (count: number): number[] => Array.from({ length: count }, (_, id) => id);

const hasChannel = (op: Operation): boolean =>
  Number(dialectFields(op.attributes.get("channel_handle"))?.get("handle")) > 0;

/**
 * With a channel but no global device ids, each group of a reduction or a gather includes every partition of its
 * replicas.
 */
export const spansPartitions = (op: Operation): boolean =>
  /all_reduce|reduce_scatter|all_gather/.test(op.name) && hasChannel(op) && !op.attributes.has("use_global_device_ids");

function countedBy(op: Operation): Groups["of"] {
  if (op.attributes.has("use_global_device_ids")) return "devices";
  return hasChannel(op) && !spansPartitions(op) ? "partitions" : "replicas";
}

/** Shorter groups are filled up with -1. */
const rowsIn = memoize((table: ElementsAttribute): Rows | undefined => {
  const [ids, [rows = 0, columns = 0] = []] = [asNumbers(table), shapeOf(table.type)];
  if (ids?.length !== rows * columns) return undefined;
  return idsUpTo(rows).map((row) => ids.slice(row * columns, (row + 1) * columns).filter((id) => id >= 0));
});

function alongAxes(mesh: Mesh | undefined, axes: Axes | undefined, of: Groups["of"]): Groups | undefined {
  if (!mesh || !axes?.every((axis) => hasAxis(mesh, axis))) return undefined;
  const steps = axes.map((axis) => ({ stride: strideOf(mesh, axis), size: axisSize(mesh, axis) }));
  const firstOfGroup = (position: number) =>
    steps.reduce((first, { stride, size }) => first - (Math.floor(position / stride) % size) * stride, position);
  const rows = () =>
    [...groupBy(idsUpTo(deviceCount(mesh)), (position) => String(firstOfGroup(position))).values()].map((positions) =>
      positions.map((position) => mesh.deviceIds[position] ?? position),
    );
  return { size: partsOf(mesh, axes), of, rows: () => (deviceCount(mesh) > MOST_DEVICES ? undefined : rows()) };
}

function listedGroups(op: Operation, written: Attribute | undefined): Groups | undefined {
  const of = countedBy(op);
  if (written?.kind !== "elements") {
    const named = MESH_AXES_GROUPS.map(({ read }) => read(written)).find(Boolean);
    return named && alongAxes(meshOf(op, named.mesh), named.axes, of);
  }
  const shape = shapeOf(written.type);
  if (shape?.includes(0)) {
    const size = of === "devices" ? undefined : moduleCount(op, of);
    return size ? { size, of, rows: () => (size > MOST_DEVICES ? undefined : [idsUpTo(size)]) } : undefined;
  }
  const rows = rowsIn(written);
  const size = rows ? rows.reduce((most, { length }) => Math.max(most, length), 0) : shape?.[1];
  return size ? { size, of, rows: () => rows } : undefined;
}

function withAllPartitions(replicas: Groups, partitions: number): Groups {
  const devicesOf = (replica: number) => idsUpTo(partitions).map((partition) => replica * partitions + partition);
  const size = replicas.size * partitions;
  const rows = () => (size > MOST_DEVICES ? undefined : replicas.rows()?.map((row) => row.flatMap(devicesOf)));
  return { size, of: "devices", rows };
}

/** The axes over which an `sdy` collective exchanges data. */
const collectiveAxesIn = (attribute: Attribute | undefined): Axes | undefined =>
  AXES.read(attribute) ??
  AXES_BY_DIMENSION.read(attribute)?.flat() ??
  ALL_TO_ALL_MOVES.read(attribute)?.flatMap(({ axes }) => axes);

/** The groups of a StableHLO or Shardy collective. Undefined for any other op, and where they are not known. */
export function groupsOf(op: Operation): Groups | undefined {
  const source = COLLECTIVES.get(op.name)?.group;
  if (source?.from === "pairs") return listedGroups(op, op.attributes.get("source_target_pairs"));
  if (source?.from === "mesh-axes") {
    const result = SHARDING.read(op.attributes.get("out_sharding"));
    const axes = collectiveAxesIn(op.attributes.get(source.attribute));
    return alongAxes(result && meshOf(op, result.mesh), axes, "partitions");
  }
  const groups = source?.from === "replica-groups" ? listedGroups(op, op.attributes.get("replica_groups")) : undefined;
  return groups && spansPartitions(op) ? withAllPartitions(groups, moduleCount(op, "partitions") || 1) : groups;
}

/** The number of devices along the axes that a `shard` collective names. */
export function gridGroupSize(op: Operation): number | undefined {
  const shape = asNumbers(resolveSymbol(op, op.attributes.get("grid"))?.attributes.get("shape"));
  const sizes = (asNumbers(op.attributes.get("grid_axes")) ?? []).map((axis) => shape?.[axis] ?? 0);
  return sizes.every((size) => size > 0) ? product(sizes) : undefined;
}

/** Only the size of the world can be known, where the module states it in a #dlti.map. */
export function communicatorSize(op: Operation): number | undefined {
  if (definingOp(op.operands.at(-1))?.name !== "mpi.comm_world") return undefined;
  for (const attribute of enclosing(op, "builtin.module")?.attributes.values() ?? []) {
    const size = attribute.kind === "dialect" && /"MPI:comm_world_size"\s*=\s*(\d+)/.exec(attribute.body)?.[1];
    if (size) return Number(size);
  }
  return undefined;
}
