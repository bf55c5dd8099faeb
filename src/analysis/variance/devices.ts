// The devices that run one body of code, and the directions in which a value can differ between them.
import { product } from "../../ast/numbers.ts";
import type { Operation } from "../../ast/operation.ts";
import { deviceCount, type Mesh, strideOf } from "../../ast/sharding.ts";
import { andList } from "../../diagnostics/wording.ts";
import { COLLECTIVES } from "../collective-table.ts";
import { type Groups, groupsOf, idsUpTo } from "../groups.ts";

/**
 * A set of prime factors of the axes, as bits. With factors in place of whole axes, a collective over half an axis
 * (JAX's `axis_index_groups`) is like any other.
 */
export type Factors = number;

/** The factors along which every group of a collective is whole, and those along which some group extends at all. */
export interface Span {
  readonly covered: Factors;
  readonly touched: Factors;
}

interface Factor {
  /** Undefined for the replicas. */
  readonly axis: string | undefined;
  readonly stride: number;
  readonly size: number;
}

function primeFactors(axis: string | undefined, whole: number, innermost: number): Factor[] {
  const factors: Factor[] = [];
  for (let [rest, size, stride] = [whole, 2, innermost]; rest > 1; size++) {
    for (; rest % size === 0; rest /= size, stride *= size) factors.push({ axis, stride, size });
  }
  return factors;
}

const digit = (position: number, { stride, size }: Factor): number => Math.floor(position / stride) % size;

/** A device's position is its replica times the size of the mesh, plus its position in the mesh. */
export class Devices {
  readonly all: Factors;
  readonly replicaIds: readonly number[];
  readonly partitionIds: readonly number[];
  private readonly factors: readonly Factor[];
  private readonly partitions: number;

  /** Differences are followed along the named axes of the mesh, and between the replicas. */
  constructor(mesh: Mesh, axes: readonly string[], replicas: number) {
    const partitions = deviceCount(mesh);
    const followed = mesh.axes.filter(({ name }) => axes.includes(name));
    const positions = idsUpTo(replicas * partitions);
    this.partitions = partitions;
    this.factors = [
      ...followed.flatMap(({ name, size }) => primeFactors(name, size, strideOf(mesh, { name }))),
      ...primeFactors(undefined, replicas, partitions),
    ];
    this.all = this.where(() => true);
    this.replicaIds = positions.map((position) => Math.floor(position / partitions));
    this.partitionIds = positions.map((position) => mesh.deviceIds[position % partitions] ?? position % partitions);
  }

  private where(holds: (factor: Factor) => boolean): Factors {
    return this.factors.reduce((bits, factor, at) => (holds(factor) ? bits | (1 << at) : bits), 0);
  }

  private among(bits: Factors): Factor[] {
    return this.factors.filter((_, at) => bits & (1 << at));
  }

  /** `undefined` stands for the replicas. */
  along(axes: readonly (string | undefined)[]): Factors {
    return this.where(({ axis }) => axes.includes(axis));
  }

  sizeOf(bits: Factors): number {
    return product(this.among(bits).map(({ size }) => size));
  }

  axesOf(bits: Factors): string[] {
    return [...new Set(this.among(bits).flatMap(({ axis }) => axis ?? []))];
  }

  /** Such as `along "data"`, or `between replicas`. */
  describe(bits: Factors): string {
    const axes = this.axesOf(bits).map((axis) => `"${axis}"`);
    return axes.length > 0 ? `along ${andList(axes)}` : "between replicas";
  }

  /** The factors along which a table, with an entry for each position, is not constant. */
  changing(table: readonly unknown[]): Factors {
    return this.where((factor) => table.some((entry, at) => entry !== table[at - digit(at, factor) * factor.stride]));
  }

  /** For each position, its id as the groups count, and which copy of the groups it belongs to. */
  private numbering({ of }: Groups): readonly [ids: readonly number[], copies: readonly number[]] {
    const { replicaIds, partitionIds, partitions } = this;
    if (of !== "devices") return of === "replicas" ? [replicaIds, partitionIds] : [partitionIds, replicaIds];
    return [partitionIds.map((id, at) => (replicaIds[at] ?? 0) * partitions + id), []];
  }

  /** Undefined where the groups are not known, or name a device that is not here. */
  spanOf(op: Operation): Span | undefined {
    const groups = groupsOf(op);
    const rows = groups?.rows();
    if (!groups || !rows) return undefined;
    const [ids, copies] = this.numbering(groups);
    const positions = new Map(ids.map((id, position) => [id, position]));
    if (!rows.every((row) => row.every((id) => positions.has(id)))) return undefined;
    const touched = this.where((factor) =>
      rows.some((row) => new Set(row.map((id) => digit(positions.get(id) ?? 0, factor))).size > 1),
    );
    if (COLLECTIVES.get(op.name)?.kind === "permute") return { covered: 0, touched };
    const rowOf = new Map(rows.flatMap((row, at) => row.map((id) => [id, at])));
    const membership = ids.map((id, at) => (rowOf.get(id) ?? rows.length + id) * ids.length + (copies[at] ?? 0));
    return { covered: this.all & ~this.changing(membership), touched };
  }
}
