// The ways in which the shapes of an op's operands can be tied to each other.

import { compatibleShapes, compatibleSizes, showShape } from "../../../../ast/type-queries.ts";
import { DYNAMIC, type Shape } from "../../../../ast/types.ts";
import { counted } from "../../../../diagnostics/wording.ts";
import { firstFault } from "../../../first-fault.ts";
import type { OpView, Tensor } from "../../op-view.ts";
import { broadcastFault, conflict, RESHAPE } from "../../tensor-faults.ts";
import type { Check } from "./checks.ts";

export const shapeIs =
  (name: string, expectedOf: (view: OpView) => Shape | undefined, reason = ""): Check =>
  (view) => {
    const [tensor, expected] = [view.get(name), expectedOf(view)];
    if (!expected || compatibleShapes(tensor.shape, expected)) return undefined;
    return tensor.fault(`must have the shape ${showShape(expected)}${reason && ` (${reason})`}`, RESHAPE);
  };

export const itemPerAxis = (name: string, of: string): Check =>
  shapeIs(name, (view) => [view.get(of).rank ?? DYNAMIC], `one item for each axis of \`${of}\``);

/** All values of a list have one shape, but along at most `freeAxes` axes. */
export const agree =
  (name: string, freeAxes: 0 | 1, seen: (tensor: Tensor) => Shape | undefined = ({ shape }) => shape): Check =>
  (view) => {
    let first: Tensor | undefined;
    let common: number[] = [];
    const differing = new Set<number>();
    return firstFault(view.all(name), (tensor) => {
      const shape = seen(tensor);
      if (!shape) return undefined;
      if (!first) [first, common] = [tensor, [...shape]];
      if (shape.length !== common.length) return conflict(tensor, "must have the rank of", first);
      for (const [axis, size] of shape.entries()) {
        if (common[axis] === DYNAMIC) common[axis] = size;
        else if (!compatibleSizes(size, common[axis] ?? DYNAMIC)) differing.add(axis);
      }
      if (differing.size <= freeAxes) return undefined;
      const others = `the values before it, ${showShape(common)}`;
      return tensor.fault(
        freeAxes ? `must differ along one axis only from ${others}` : `must have the shape of ${others}`,
        RESHAPE,
      );
    });
  };

export const broadcasts =
  (first: string, second: string, trailingAxes = 0): Check =>
  (view) =>
    broadcastFault(view.get(first), view.get(second), trailingAxes);

export const divides =
  (
    name: string,
    what: string,
    axisOf: (view: OpView) => number | undefined,
    divisor: string,
    divisorOf: (view: OpView) => number,
  ): Check =>
  (view) => {
    const [tensor, axis, by] = [view.get(name), axisOf(view), divisorOf(view)];
    const size = axis === undefined ? DYNAMIC : tensor.size(axis);
    if (size === DYNAMIC || !(by > 0) || size % by === 0) return undefined;
    return tensor.fault(`must have ${what} that is a multiple of ${by} (${divisor})`, RESHAPE, `has ${size}`);
  };

export const prefixOf = (prefix: Tensor, whole: Tensor) =>
  !prefix.shape || compatibleShapes(prefix.shape, whole.shape?.slice(0, prefix.rank))
    ? undefined
    : conflict(whole, "must have a shape that starts with that of", prefix);

export const rankAtLeast =
  (name: string, reason: string, leastOf: (view: OpView) => number): Check =>
  (view) => {
    const [tensor, least] = [view.get(name), leastOf(view)];
    if (tensor.rank === undefined || tensor.rank >= least) return undefined;
    return tensor.fault(`must have at least ${counted(least, "axis", "axes")} (${reason})`, RESHAPE);
  };
