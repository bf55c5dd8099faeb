// What TFLite's verifiers ask of a tensor in just the way that TensorFlow's do.
import { product, sum } from "../../ast/numbers.ts";
import { compatibleShapes, showShape } from "../../ast/type-queries.ts";
import { DYNAMIC, type Shape } from "../../ast/types.ts";
import { broadcastShapes } from "../../dialects/shapes.ts";
import type { Finding } from "../rule.ts";
import type { OpView, Tensor } from "./op-view.ts";
import { showNumbers } from "./sizes.ts";

export const RESHAPE = "correct its type, or reshape it first";
export const CORRECT = "correct the constant";

/** MLIR's own marker of a dynamic size, which passes sometimes leave in a constant. */
const MLIR_DYNAMIC = -(2 ** 63);

/** A fault of `tensor` in how it relates to `other`, such as "must have the shape of". */
export const conflict = (tensor: Tensor, relation: string, other: Tensor, help = RESHAPE): Finding =>
  tensor.fault(`${relation} ${other.described}`, help);

export function resultShapeFault(result: Tensor, expected: Shape | undefined): Finding | undefined {
  if (!expected || compatibleShapes(result.shape, expected)) return undefined;
  const help = `give the result the shape ${showShape(expected)}, or correct the operands`;
  return result.fault(`must have the shape ${showShape(expected)}`, help);
}

/** The last `trailingAxes` of each take no part. */
export function broadcastFault(a: Tensor, b: Tensor, trailingAxes = 0): Finding | undefined {
  const [left, right] = [a, b].map(({ shape }) => shape?.slice(0, shape.length - trailingAxes));
  if (!left || !right || broadcastShapes(left, right)) return undefined;
  const relation = trailingAxes ? "must have batch axes that broadcast with those of" : "must broadcast with";
  return conflict(b, relation, a, "make each pair of sizes equal, or one of them 1");
}

/** The shape of the batched matrix product of `x` and `y`. `batchOf` joins their batch axes. */
export function batchProduct(view: OpView, batchOf = broadcastShapes): Shape | undefined {
  const [x, y] = [view.get("x"), view.get("y")];
  const [adjointX, adjointY] = [view.flag("adj_x", false), view.flag("adj_y", false)];
  if (!x.shape || !y.shape || adjointX === undefined || adjointY === undefined) return undefined;
  const batch = batchOf(x.shape.slice(0, -2), y.shape.slice(0, -2));
  return batch && [...batch, x.size(adjointX ? -1 : -2), y.size(adjointY ? -2 : -1)];
}

export function numberBelowFault(
  list: Tensor,
  least: number,
  help = CORRECT,
  numbers = list.numbers,
): Finding | undefined {
  const stray = numbers?.find((number) => number < least);
  return stray === undefined ? undefined : list.fault(`must hold no number below ${least}`, help, `holds ${stray}`);
}

/** `bound` is the operand that takes a slice up to `end`, past the `size` of an axis. */
export function sliceOutside(bound: Tensor, axis: number, size: number, end: number): Finding {
  const requirement = `must keep the slice inside axis ${axis} of \`input\`, whose size is ${size}`;
  return bound.fault(requirement, "start earlier, or take less", `reaches ${end}`);
}

function inferredTwiceFault(list: Tensor, sizes: readonly number[]): Finding | undefined {
  if (sizes.indexOf(DYNAMIC) === sizes.lastIndexOf(DYNAMIC)) return undefined;
  const help = "only one size can be inferred: spell out the others";
  return list.fault("must hold -1 at most once", help, `is ${showNumbers(sizes)}`);
}

/** The constant sizes of the pieces add up to `total`. One may be -1, for the rest. */
export function splitSizesFault(splits: Tensor, total: number): Finding | undefined {
  const sizes = splits.numbers;
  if (!sizes) return undefined;
  const given = sum(sizes.filter((size) => size !== DYNAMIC));
  const fault = inferredTwiceFault(splits, sizes);
  if (fault || (sizes.includes(DYNAMIC) ? given <= total : given === total)) return fault;
  const help = "correct the sizes; one may be -1, for the rest";
  return splits.fault(`must add up to ${total}, the size of the split axis`, help, `adds up to ${given}`);
}

const reshapeSizes = (shape: Tensor): Shape | undefined =>
  shape.shape && shape.numbers?.map((size) => (size === MLIR_DYNAMIC ? DYNAMIC : size));

const knownProduct = (sizes: Shape): number => product(sizes.filter((size) => size > 0));

export function reshapeSizesFault(input: Tensor, shape: Tensor): Finding | undefined {
  const sizes = reshapeSizes(shape);
  if (!sizes) return undefined;
  const { count } = input;
  const fault = inferredTwiceFault(shape, sizes) ?? numberBelowFault(shape, DYNAMIC, CORRECT, sizes);
  if (fault || !count || !sizes.includes(DYNAMIC) || count % knownProduct(sizes) === 0) return fault;
  const requirement = `must have sizes that divide the ${count} elements of ${input.label}`;
  return shape.fault(requirement, CORRECT, `is ${showNumbers(sizes)}`);
}

/** What a reshape to constant sizes gives. Upstream infers the open size of an empty tensor by another rule. */
export function reshaped({ count }: Tensor, shape: Tensor): Shape | undefined {
  const sizes = reshapeSizes(shape);
  return sizes && count ? sizes.map((size) => (size === DYNAMIC ? count / knownProduct(sizes) : size)) : sizes;
}

export function reshapedCountFault(input: Tensor, output: Tensor): Finding | undefined {
  const [before, after] = [input.count, output.count];
  if (before === undefined || after === undefined || before === after) return undefined;
  return output.fault(`must have the ${before} elements of ${input.label}`, "correct the new shape", `has ${after}`);
}
