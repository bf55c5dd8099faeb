// The ways in which the shapes of a tf op's operands are tied to each other.
import { compatibleShapes, compatibleSizes, showShape } from "../../../ast/type-queries.ts";
import { DYNAMIC } from "../../../ast/types.ts";
import type { Part } from "../../../dialects/part.ts";
import { firstFinding } from "../../checks/combine.ts";
import { hasLength } from "../../checks/numbers.ts";
import { conflict, RESHAPE, unmet } from "../../checks/requirement.ts";
import { broadcasts, hasShape } from "../../checks/shape.ts";
import { exactShape, stitchedSlices } from "../../checks/tf/ops.ts";
import type { Finding } from "../../finding.ts";
import type { Check } from "../../rule.ts";

export const entryPerAxis =
  (list: string, tensor: string): Check =>
  (op) =>
    hasShape(op.operand(list), [op.operand(tensor).rank ?? DYNAMIC], `one entry for each axis of \`${tensor}\``);

/** The ranked ones among the values have one shape, except along at most `freeAxes` axes. */
export function shapesAgree(values: readonly Part[], freeAxes: 0 | 1 = 0): Finding | undefined {
  const first = values.find(({ shape }) => shape);
  if (!first?.shape) return undefined;
  const common = [...first.shape];
  const differing = new Set<number>();
  return firstFinding(values, (value) => {
    if ((value.rank ?? common.length) !== common.length) return conflict(value, "must have the rank of", first);
    for (const [axis, size] of value.shape?.entries() ?? []) {
      if (common[axis] === DYNAMIC) common[axis] = size;
      else if (!compatibleSizes(size, common[axis] ?? DYNAMIC)) differing.add(axis);
    }
    if (differing.size <= freeAxes) return undefined;
    const relation = freeAxes ? "must differ along one axis only from" : "must have the shape of";
    return unmet(value, `${relation} the values before it, ${showShape(common)}`, RESHAPE);
  });
}

/** `reason` says where the divisor comes from. */
export function sizeIsMultiple(tensor: Part, axis: number | undefined, divisor: number, reason: string) {
  const size = axis === undefined ? DYNAMIC : tensor.size(axis);
  if (size === DYNAMIC || divisor <= 0 || size % divisor === 0) return undefined;
  const where = axis === -1 ? "its last axis" : `axis ${axis}`;
  return unmet(
    tensor,
    `must have a size along ${where} that is a multiple of ${divisor} (${reason})`,
    RESHAPE,
    `has ${size}`,
  );
}

export function startsWithShape(whole: Part, prefix: Part | undefined): Finding | undefined {
  if (!prefix || compatibleShapes(prefix.shape, whole.shape?.slice(0, prefix.rank))) return undefined;
  return conflict(whole, "must have a shape that starts with that of", prefix);
}

export const equalBatches: Check = (op) => {
  const [x, y] = [op.operand("x"), op.operand("y")];
  const batchAxes = Math.min(x.rank ?? 0, y.rank ?? 0) - 2;
  if (batchAxes <= 0 || compatibleShapes(x.shape?.slice(0, batchAxes), y.shape?.slice(0, batchAxes))) return undefined;
  return conflict(y, "must have the batch axes of", x);
};

export const stitchedSlicesAgree: Check = (op) => {
  const [indices, slices] = [op.values("indices"), stitchedSlices(op)];
  const first = slices.find((slice) => slice);
  return firstFinding(op.values("data"), (data, at) => {
    const wrongStart = startsWithShape(data, indices[at]);
    if (wrongStart || !first || compatibleShapes(first, slices[at])) return wrongStart;
    return unmet(data, `must hold slices of the shape ${showShape(first)}, like the data before it`, RESHAPE);
  });
};

export const selectable: Check = (op) => {
  const [condition, a, b] = [op.operand("condition"), op.operand("then_value"), op.operand("else_value")];
  if (!compatibleShapes(a.shape, b.shape)) return conflict(b, "must have the shape of", a);
  const data = a.shape && (a.size(0) !== DYNAMIC || !b.shape) ? a : b;
  if (!condition.rank || data.rank === undefined || condition.rank === data.rank) return undefined;
  if (condition.rank === 1 && data.rank > 0 && compatibleSizes(condition.size(0), data.size(0))) return undefined;
  const relation = "must be a scalar, or have the rank or just the first axis of";
  return conflict(condition, relation, data, "use tf.SelectV2, which broadcasts its operands");
};

export const logitsAreMatrix: Check = (op) => {
  const [features, labels] = [op.operand("features"), op.operand("labels")];
  if (features.rank === undefined || labels.rank === undefined) return undefined;
  const clash = broadcasts(features, labels);
  if (clash || Math.max(features.rank, labels.rank) === 2) return clash;
  return conflict(features, "must broadcast to rank 2 with", labels, "reshape both to [batch, classes]");
};

export const sliceHasEachAxis: Check = (op) => {
  const [begin, size] = [op.operand("begin"), op.operand("size")];
  const [starts, sizes] = [exactShape(begin)?.[0], exactShape(size)?.[0]];
  if (starts === undefined || sizes === undefined) return undefined;
  return (
    hasLength(size, starts, "as many as `begin`", sizes) ??
    hasLength(begin, op.operand("input").rank, "one for each axis of `input`", starts)
  );
};

export const sliceBoundsAgree: Check = (op) => {
  const bounds = ["begin", "end", "strides"].map((name) => op.operand(name));
  // This verifier looks at a constant only where the type leaves the shape open.
  const shapeOf = (list: Part) => list.staticShape ?? exactShape(list);
  const first = bounds.find(shapeOf);
  return (
    first &&
    firstFinding(bounds, (list) => {
      const length = shapeOf(list)?.[0];
      if (length === undefined) return undefined;
      if (length >= 32) return unmet(list, "must have fewer than 32 entries", "give it one entry for each sliced axis");
      return hasLength(list, shapeOf(first)?.[0], `as many as ${first.name}`, length);
    })
  );
};
