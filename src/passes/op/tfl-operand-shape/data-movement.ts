// The operands of the ops that join, split, slice and scatter.
import { compatibleShapes, compatibleSizes, dataTypeOf, showShape } from "../../../ast/type-queries.ts";
import { DYNAMIC, type Shape } from "../../../ast/types.ts";
import type { Part } from "../../../dialects/part.ts";
import { refineShape } from "../../../dialects/shapes.ts";
import { hasLength } from "../../checks/numbers.ts";
import { conflict, RESHAPE, unmet, withHelp } from "../../checks/requirement.ts";
import { hasShape } from "../../checks/shape.ts";
import { bitcastWidth, chosenAxis, scatteredShape, splitAxis } from "../../checks/tfl/ops.ts";
import type { Check } from "../../rule.ts";

export const entryPerAxis = (list: Part, tensor: Part) =>
  list.staticShape && hasLength(list, tensor.rank, `one for each axis of ${tensor.name}`, list.count);

export const concatenation: Check = (op) => {
  const along = chosenAxis(op, "axis", "output");
  if (!along) return undefined;
  const { axis } = along;
  let common: Shape = along.shape.with(axis, DYNAMIC);
  for (const value of op.values("values")) {
    const misfit = hasShape(value, common, "like the result and the values before it");
    if (misfit) return withHelp(misfit, `let the shapes differ along axis ${axis} only`);
    common = refineShape(common, value.shape?.with(axis, DYNAMIC)) ?? common;
  }
  return undefined;
};

export const pack: Check = (op) => {
  const first = op.operand("values");
  const odd = op.values("values").find(({ shape }) => !compatibleShapes(first.shape, shape));
  return odd && conflict(odd, "must have the shape of", first, "give all the values one shape");
};

export const unpack: Check = (op) => {
  const [input, along, count] = [op.operand("input"), chosenAxis(op, "axis", "input"), op.results.length];
  if (input.count === 0) return unmet(input, "must not be empty", "remove the op, which has nothing to unpack");
  if (!along || compatibleSizes(along.size, count)) return undefined;
  const help = `set num to ${along.size}, with one result for each slice`;
  return unmet(input, `must have the size ${count} along axis ${along.axis}, one for each result`, help);
};

export const split: Check = (op) => {
  const [along, count] = [splitAxis(op), op.results.length];
  if (!along || count === 0 || along.size % count === 0) return undefined;
  const requirement = `must divide into ${count} equal pieces along axis ${along.axis}`;
  return unmet(along.tensor, requirement, "use tfl.split_v for pieces of different sizes");
};

export const slice: Check = (op) => {
  const [input, begin, size] = [op.operand("input"), op.operand("begin"), op.operand("size")];
  return (
    input.staticShape &&
    begin.staticShape &&
    size.staticShape &&
    (entryPerAxis(begin, input) ?? entryPerAxis(size, input))
  );
};

export const stridedSlice: Check = (op) => {
  const { rank } = op.operand("input");
  if (rank === undefined) return undefined;
  const tooLong = ["begin", "end", "strides"].map((name) => op.operand(name)).find((list) => list.size(0) > rank);
  const requirement = `must have at most one entry for each axis of \`input\` (${rank})`;
  return tooLong && unmet(tooLong, requirement, "reshape the input to add its new axes first");
};

export const gather: Check = (op) => {
  const params = op.operand("params");
  if ((params.rank ?? 1) === 1 || dataTypeOf(params)?.text !== "!tf_type.string") return undefined;
  return unmet(params, "must have rank 1 where it holds strings", RESHAPE);
};

export const scatterNd: Check = (op) => {
  const [indices, updates, shape] = [op.operand("indices").staticShape, op.operand("updates"), op.operand("shape")];
  const depth = indices?.at(-1);
  if (!indices || !updates.staticShape || depth === undefined) return undefined;
  const [batch, piece] = [indices.slice(0, -1), updates.staticShape.slice(indices.length - 1)];
  const help = "give updates the leading dimensions of indices, then those of the slice that one index picks";
  if (batch.some((size, axis) => size !== updates.size(axis))) {
    return unmet(updates, `must begin with ${showShape(batch)}, like \`indices\``, help);
  }
  const wrongLength =
    shape.staticShape &&
    (hasLength(shape, depth + piece.length, "the rank that `indices` and `updates` imply", shape.count) ??
      entryPerAxis(shape, op.result()));
  const sizes = scatteredShape(op);
  if (wrongLength || !sizes || piece.every((size, axis) => size === sizes[depth + axis])) return wrongLength;
  return unmet(updates, `must end with ${showShape(sizes.slice(depth))}, like the sizes in \`shape\``, help);
};

export const bitcast: Check = (op) => {
  const input = op.operand("input");
  const [from, to] = [bitcastWidth(input), bitcastWidth(op.result())];
  if (!from || !to || to % from !== 0 || !input.staticShape) return undefined;
  const ratio = to / from;
  if ((input.staticShape.at(-1) ?? 1) % ratio === 0) return undefined;
  const requirement = `must have ${ratio} elements along its last axis for each element of the result`;
  return unmet(input, requirement, `make the last dimension a multiple of ${ratio}`);
};
