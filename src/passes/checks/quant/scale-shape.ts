import { isValidQuantized } from "../../../ast/quantized-limits.ts";
import { compatibleShapes, isShaped, quantizedElementOf, showShape } from "../../../ast/type-queries.ts";
import { DYNAMIC, type QuantizedType, type Shape, type Type } from "../../../ast/types.ts";
import { counted } from "../../../diagnostics/wording.ts";

/** `problem` continues a sentence that begins with the name of a value. */
interface Misfit {
  readonly problem: string;
  readonly help: string;
}

function missingAxis(axis: number, shape: Shape): Misfit {
  return {
    problem: `has its scales along axis ${axis}, but has rank ${shape.length}`,
    help: shape.length === 0 ? "use one scale for the whole tensor" : `quantize along an axis below ${shape.length}`,
  };
}

function perAxisMisfit({ axis = 0, scales }: QuantizedType, shape: Shape): Misfit | undefined {
  const size = shape[axis];
  if (size === undefined) return missingAxis(axis, shape);
  if (size === DYNAMIC || size === scales.length) return undefined;
  const fitting = shape.indexOf(scales.length);
  return {
    problem: `has ${counted(scales.length, "scale")} along axis ${axis}, whose size is ${size}`,
    help: `give ${size} scales, one for each slice${fitting < 0 ? "" : `, or quantize along axis ${fitting}`}`,
  };
}

function subChannelMisfit({ blocks = [], scalesShape = [] }: QuantizedType, shape: Shape): Misfit | undefined {
  const expected = shape.map(() => 1);
  for (const { axis, size } of blocks) {
    const length = shape[axis];
    if (length === undefined) return missingAxis(axis, shape);
    if (length !== DYNAMIC && length % size !== 0) {
      const problem = `has blocks of ${size} along axis ${axis}, whose size is ${length}`;
      return { problem, help: `use a block size that divides ${length}` };
    }
    expected[axis] = length === DYNAMIC ? DYNAMIC : length / size;
  }
  if (shape.includes(0))
    return { problem: "is empty, and so has no blocks", help: "use one scale for the whole tensor" };
  if (compatibleShapes(expected, scalesShape)) return undefined;
  return {
    problem: `has scales of shape ${showShape(scalesShape)}, but its blocks need ${showShape(expected)}`,
    help: "give one scale for each block, nested as deep as the tensor's rank",
  };
}

/** Why the scales of a per-axis or sub-channel element type do not cover the shape of its tensor. */
export function shapeMisfit(type: Type): Misfit | undefined {
  const element = quantizedElementOf(type);
  if ((element?.scheme !== "per-axis" && element?.scheme !== "sub-channel") || !isValidQuantized(element))
    return undefined;
  if (!isShaped(type)) return { problem: `is a scalar, but has ${element.scheme} scales`, help: "use a single scale" };
  if (element.scheme === "per-axis") return type.shape && perAxisMisfit(element, type.shape);
  if (type.shape) return subChannelMisfit(element, type.shape);
  return { problem: "is unranked, but has sub-channel scales", help: "give the tensor its shape" };
}
