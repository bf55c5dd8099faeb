// Shardy's meshes and shardings, and the arithmetic of their axes.
import { product } from "./numbers.ts";

export interface Mesh {
  /** From the slowest to the fastest. */
  readonly axes: readonly { readonly name: string; readonly size: number }[];
  /** The device at each position. Empty where they are in order. */
  readonly deviceIds: readonly number[];
}

/** A mesh axis or, written `"x":(2)4`, the factor 4 of it that follows factors whose product is 2. */
export interface Axis {
  readonly name: string;
  readonly sub?: { readonly preSize: number; readonly size: number };
}

export type Axes = readonly Axis[];

export interface DimensionSharding {
  readonly axes: Axes;
  /** Written with `?`: the compiler may split the dimension further. */
  readonly isOpen: boolean;
  readonly priority?: number;
}

export interface Sharding {
  /** The name of an `sdy.mesh` op, or a mesh written in place. */
  readonly mesh: string | Mesh;
  readonly dimensions: readonly DimensionSharding[];
  readonly replicated: Axes;
  /** Along these, each device holds a partial result that has yet to be combined. */
  readonly unreduced: Axes;
  /** How they are to be combined: `sum`, `max` or `min`. */
  readonly reduction: string;
}

export const showAxis = ({ name, sub }: Axis): string => `"${name}"${sub ? `:(${sub.preSize})${sub.size}` : ""}`;

export const showAxes = (axes: Axes): string => `{${axes.map(showAxis).join(", ")}}`;

export function showMesh(mesh: string | Mesh): string {
  if (typeof mesh === "string") return `@${mesh}`;
  const ids = mesh.deviceIds.length > 0 ? `, device_ids=[${mesh.deviceIds.join(", ")}]` : "";
  return `mesh<[${mesh.axes.map(({ name, size }) => `"${name}"=${size}`).join(", ")}]${ids}>`;
}

export const sameAxes = (a: Axes, b: Axes): boolean => showAxes(a) === showAxes(b);

/** A mesh of one named device and no axes, which places a whole tensor there. */
export const isMaximal = ({ axes, deviceIds }: Mesh): boolean => axes.length === 0 && deviceIds.length === 1;

export const deviceCount = ({ axes }: Mesh): number => product(axes.map(({ size }) => size));

export const splitAxes = ({ dimensions }: Sharding): Axes => dimensions.flatMap(({ axes }) => axes);

const positionIn = (mesh: Mesh, { name }: Axis): number => mesh.axes.findIndex((axis) => axis.name === name);

export const hasAxis = (mesh: Mesh, axis: Axis): boolean => positionIn(mesh, axis) >= 0;

export const fullSize = (mesh: Mesh, axis: Axis): number => mesh.axes[positionIn(mesh, axis)]?.size ?? 1;

export const axisSize = (mesh: Mesh, axis: Axis): number => axis.sub?.size ?? fullSize(mesh, axis);

/** Into how many parts these axes split a dimension. */
export const partsOf = (mesh: Mesh, axes: Axes): number => product(axes.map((axis) => axisSize(mesh, axis)));

export const preSize = ({ sub }: Axis): number => sub?.preSize ?? 1;

const nextPreSize = (mesh: Mesh, axis: Axis): number => preSize(axis) * axisSize(mesh, axis);

/** How far apart two devices are that are neighbours along an axis. */
export const strideOf = (mesh: Mesh, axis: Axis): number =>
  product(mesh.axes.slice(positionIn(mesh, axis)).map(({ size }) => size)) / nextPreSize(mesh, axis);

/** The factor of an axis between two pre-sizes, which may be all of it. */
export const subAxis = (mesh: Mesh, { name }: Axis, from: number, to: number): Axis =>
  from === 1 && to === fullSize(mesh, { name }) ? { name } : { name, sub: { preSize: from, size: to / from } };

export function overlap({ name, sub: a }: Axis, { name: other, sub: b }: Axis): boolean {
  return name === other && (!a || !b || (a.preSize < b.preSize * b.size && b.preSize < a.preSize * a.size));
}

export const canMerge = (first: Axis | undefined, next: Axis): boolean =>
  first?.name === next.name && first.sub !== undefined && first.sub.preSize * first.sub.size === next.sub?.preSize;

/** The same axes, with neighbouring factors of one axis joined. */
export function merged(mesh: Mesh, axes: Axes): Axes {
  const result: Axis[] = [];
  for (const axis of axes) {
    const before = canMerge(result.at(-1), axis) ? result.pop() : undefined;
    result.push(before ? subAxis(mesh, axis, preSize(before), nextPreSize(mesh, axis)) : axis);
  }
  return result;
}

export const inMeshOrder = (mesh: Mesh, axes: Axes): Axes =>
  axes.toSorted(
    (a, b) =>
      positionIn(mesh, a) - positionIn(mesh, b) || preSize(a) - preSize(b) || axisSize(mesh, a) - axisSize(mesh, b),
  );

/** What is left when `suffix` is taken off the end. Undefined if the axes do not end with it. */
export function withoutSuffix(mesh: Mesh, axes: Axes, suffix: Axes): Axes | undefined {
  const rest = [...axes];
  for (const axis of suffix.toReversed()) {
    const last = rest.pop();
    if (last?.name !== axis.name || (axis.sub === undefined && last.sub)) return undefined;
    if (nextPreSize(mesh, last) !== nextPreSize(mesh, axis) || preSize(last) > preSize(axis)) return undefined;
    if (preSize(last) < preSize(axis)) rest.push(subAxis(mesh, axis, preSize(last), preSize(axis)));
  }
  return rest;
}
