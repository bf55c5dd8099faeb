// What the verifiers of TensorFlow and of TFLite both ask of reshapes, slices, splits and matrix products.
import { product, sum } from "../../ast/numbers.ts";
import { showNumbers } from "../../ast/sizes.ts";
import { DYNAMIC, type Shape } from "../../ast/types.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { broadcastShapes } from "../../dialects/shapes.ts";
import type { Finding } from "../finding.ts";
import { noneBelow } from "./numbers.ts";
import { unmet } from "./requirement.ts";

export const CORRECT = "correct the constant";

/** MLIR's own marker of a dynamic size, which passes sometimes leave in a constant. */
const MLIR_DYNAMIC = -(2 ** 63);

/** The shape of the batched matrix product of `x` and `y`. `batchOf` joins their batch axes. */
export function batchProduct(op: OpView, batchOf = broadcastShapes): Shape | undefined {
  const [x, y] = [op.operand("x"), op.operand("y")];
  const [adjointX, adjointY] = ["adj_x", "adj_y"].map((name) => op.attribute(name).flagOr(false));
  if (!x.shape || !y.shape || Math.min(x.shape.length, y.shape.length) < 2) return undefined;
  if (adjointX === undefined || adjointY === undefined) return undefined;
  const batch = batchOf(x.shape.slice(0, -2), y.shape.slice(0, -2));
  return batch && [...batch, x.size(adjointX ? -1 : -2), y.size(adjointY ? -2 : -1)];
}

/** `bound` is the operand that takes a slice up to `end`, along an axis of that `size`. */
export function sliceEndsInside(bound: Part, axis: number, size: number, end: number): Finding | undefined {
  if (size === DYNAMIC || end <= size) return undefined;
  const requirement = `must keep the slice inside axis ${axis} of \`input\`, whose size is ${size}`;
  return unmet(bound, requirement, "start earlier, or take less", `reaches ${end}`);
}

function infersOneSize(list: Part, sizes: readonly number[]): Finding | undefined {
  if (sizes.indexOf(DYNAMIC) === sizes.lastIndexOf(DYNAMIC)) return undefined;
  const help = "only one size can be inferred: spell out the others";
  return unmet(list, "must hold -1 at most once", help, `is ${showNumbers(sizes)}`);
}

/** The constant sizes of the pieces add up to `total`. One may be -1, for the rest. */
export function splitsAddUp(splits: Part, total: number): Finding | undefined {
  const sizes = splits.numbers;
  if (!sizes || total === DYNAMIC) return undefined;
  const given = sum(sizes.filter((size) => size !== DYNAMIC));
  const twice = infersOneSize(splits, sizes);
  if (twice || (sizes.includes(DYNAMIC) ? given <= total : given === total)) return twice;
  const help = "correct the sizes; one may be -1, for the rest";
  return unmet(splits, `must add up to ${total}, the size of the split axis`, help, `adds up to ${given}`);
}

const newSizes = (shape: Part) => shape.shape && shape.numbers?.map((size) => (size === MLIR_DYNAMIC ? DYNAMIC : size));
export const knownProduct = (sizes: Shape): number => product(sizes.filter((size) => size > 0));

export function canReshape(input: Part, shape: Part): Finding | undefined {
  const [sizes, { count }] = [newSizes(shape), input];
  if (!sizes) return undefined;
  const invalid = infersOneSize(shape, sizes) ?? noneBelow(shape, DYNAMIC, sizes);
  if (invalid || !count || !sizes.includes(DYNAMIC) || count % knownProduct(sizes) === 0) return invalid;
  const requirement = `must have sizes that divide the ${count} elements of ${input.name}`;
  return unmet(shape, requirement, CORRECT, `is ${showNumbers(sizes)}`);
}

/** What a reshape to constant sizes gives. The -1 of an empty tensor stays dynamic: upstream infers it differently. */
export function reshaped(input: Part, shape: Part): Shape | undefined {
  const [sizes, { count }] = [canReshape(input, shape) ? undefined : newSizes(shape), input];
  return sizes?.map((size) => (count && size === DYNAMIC ? count / knownProduct(sizes) : size));
}

export function keepsElementCount(input: Part, output: Part): Finding | undefined {
  const [before, after] = [input.count, output.count];
  if (before === undefined || after === undefined || before === after) return undefined;
  return unmet(output, `must have the ${before} elements of ${input.name}`, "correct the new shape", `has ${after}`);
}
