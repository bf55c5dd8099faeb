// What Shardy demands of any list of mesh axes.

import {
  type Axes,
  type Axis,
  canMerge,
  fullSize,
  hasAxis,
  inMeshOrder,
  type Mesh,
  merged,
  overlap,
  sameAxes,
  showAxes,
  showAxis,
} from "../../../ast/sharding.ts";
import { andList } from "../../../diagnostics/wording.ts";
import { type Fault, firstFault } from "./fault.ts";

export function unknownAxis(mesh: Mesh, axis: Axis): Fault | undefined {
  if (hasAxis(mesh, axis)) return undefined;
  const names = mesh.axes.map(({ name }) => showAxis({ name }));
  const help = names.length > 0 ? `the mesh has ${andList(names)}` : "the mesh has no axes";
  return [`names the axis ${showAxis({ name: axis.name })}, which its mesh does not have`, help];
}

/** Across all the lists each axis exists and stands once, and within one no two neighbours could be a single axis. */
export function listsFault(mesh: Mesh, lists: readonly Axes[]): Fault | undefined {
  const seen = new Set<string>();
  return firstFault(lists, (axes) =>
    firstFault(axes, (axis, at) => {
      const shown = showAxis(axis);
      if (seen.has(shown)) return [`uses the axis ${shown} twice`, "use each axis once"];
      seen.add(shown);
      const pair = axes.slice(Math.max(0, at - 1), at + 1);
      if (!hasAxis(mesh, axis) || !canMerge(axes[at - 1], axis)) return unknownAxis(mesh, axis);
      return [`lists the sub-axes ${showAxes(pair)}, which are one`, `write ${showAxes(merged(mesh, pair))}`];
    }),
  );
}

export function orderFault(mesh: Mesh, axes: Axes, kind: string): Fault | undefined {
  const ordered = inMeshOrder(mesh, axes);
  if (sameAxes(axes, ordered)) return undefined;
  return [`lists its ${kind} axes ${showAxes(axes)} out of the mesh's order`, `write ${showAxes(ordered)}`];
}

function subAxisFault(mesh: Mesh, axis: Axis): Fault | undefined {
  const [{ sub, name }, whole, has] = [axis, fullSize(mesh, axis), `has the sub-axis ${showAxis(axis)}`];
  if (!sub) return undefined;
  if (sub.preSize < 1) return [`${has}, whose pre-size is below 1`, "the first factor of an axis has the pre-size 1"];
  if (sub.size < 2) return [`${has}, whose size is below 2`, "drop it"];
  if (sub.size === whole && sub.preSize === 1)
    return [`${has}, which is the whole axis`, `write ${showAxis({ name })}`];
  if (whole % (sub.preSize * sub.size) === 0) return undefined;
  return [`${has}, which is no factor of an axis of size ${whole}`, `make pre-size times size divide ${whole}`];
}

/** Each sub-axis is a proper factor of its axis, and no two axes share one. */
export function subAxesFault(mesh: Mesh, axes: Axes): Fault | undefined {
  const ordered = inMeshOrder(mesh, axes);
  return firstFault(ordered, (axis, at) => {
    const [before, fault] = [ordered[at - 1], subAxisFault(mesh, axis)];
    if (fault || !before || !overlap(before, axis)) return fault;
    return [`uses both ${showAxis(before)} and ${showAxis(axis)}, which overlap`, "use each part of an axis once"];
  });
}
