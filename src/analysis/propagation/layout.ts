import type { Operation } from "../../ast/operation.ts";
import {
  type Axes,
  type Axis,
  axisSize,
  type Mesh,
  merged,
  overlap,
  partsOf,
  preSize,
  subAxis,
} from "../../ast/sharding.ts";
import { DYNAMIC, type Shape } from "../../ast/types.ts";

/** How a tensor is spread over a mesh, as far as the shardings before it tell. */
export interface Layout {
  /** Undefined for a tensor that is whole on every device. */
  readonly mesh?: Mesh;
  /** The axes that split each dimension. Dimensions past the end are not split. */
  readonly dimensions: readonly Axes[];
  readonly unreduced?: Axes;
  /** Set where the layout is not known: the op at which it was lost, or true. */
  readonly lostAt?: Operation | true;
}

export const WHOLE: Layout = { dimensions: [] };

export const lostAt = (op: Operation | true): Layout => ({ dimensions: [], lostAt: op });

export const isWhole = ({ dimensions, unreduced, lostAt: lost }: Layout): boolean =>
  !lost && !unreduced?.length && dimensions.every((axes) => axes.length === 0);

export const without = (axes: Axes, others: Axes): Axes =>
  axes.filter((axis) => !others.some((other) => overlap(axis, other)));

/** The second fills the dimensions that the first leaves whole, with the axes that are still free. */
export function filledFrom(first: Layout, second: Layout): Layout {
  const used = first.dimensions.flat();
  const length = Math.max(first.dimensions.length, second.dimensions.length);
  const dimensions = Array.from({ length }, (_, at) =>
    first.dimensions[at]?.length ? first.dimensions[at] : without(second.dimensions[at] ?? [], used),
  );
  return { ...first, mesh: first.mesh ?? second.mesh, dimensions };
}

/** The shape that one device holds. An uneven split is padded. */
export const shardShape = (shape: Shape, { mesh, dimensions }: Layout): Shape =>
  shape.map((size, at) => (mesh && size !== DYNAMIC ? Math.ceil(size / partsOf(mesh, dimensions[at] ?? [])) : size));

/** Undefined where a shard of the old shape is no block of the new one. */
export function reshaped(mesh: Mesh, dimensions: readonly Axes[], from: Shape, to: Shape): Axes[] | undefined {
  const result = to.map((): Axis[] => []);
  // Walks both shapes from the slowest dimension. `passed` is the product of all the sizes that the result has used up.
  let [target, room, passed, before] = [-1, 1, 1, 1];
  for (const [at, size] of from.entries()) {
    let start = before;
    for (const axis of dimensions[at] ?? []) {
      for (let [pre, left] = [preSize(axis), axisSize(mesh, axis)]; left > 1; ) {
        while (target < to.length && (room === 1 || passed < start)) {
          [passed, target] = [passed * room, target + 1];
          room = to[target] ?? 1;
        }
        const taken = Math.min(left, room);
        if (passed !== start || taken < 2 || Math.max(left, room) % taken !== 0) return undefined;
        result[target]?.push(subAxis(mesh, axis, pre, pre * taken));
        [pre, left, room, passed, start] = [pre * taken, left / taken, room / taken, passed * taken, start * taken];
      }
    }
    before *= size;
  }
  return result.map((axes) => merged(mesh, axes));
}
