import { DYNAMIC, type Shape } from "../ast/types.ts";

/** The shape that two broadcast to, as in NumPy. Undefined where they cannot. */
export function broadcastShapes(a: Shape, b: Shape): Shape | undefined {
  const result: number[] = [];
  for (let fromEnd = Math.max(a.length, b.length); fromEnd > 0; fromEnd--) {
    const left = a[a.length - fromEnd] ?? 1;
    const right = b[b.length - fromEnd] ?? 1;
    if (left === DYNAMIC || right === DYNAMIC) result.push(Math.max(left, right) > 1 ? Math.max(left, right) : DYNAMIC);
    else if (left === right || right === 1) result.push(left);
    else if (left === 1) result.push(right);
    else return undefined;
  }
  return result;
}

/** Merges two compatible shapes, keeping every size that either one knows. Undefined stands for unranked. */
export function refineShape(a: Shape | undefined, b: Shape | undefined): Shape | undefined {
  return a && b ? a.map((size, axis) => (size === DYNAMIC ? (b[axis] ?? DYNAMIC) : size)) : (a ?? b);
}
