// What the interpreter's loader refuses in a tensor, and no MLIR type can say. `op/tflite-tensor` reports it.
import { counted } from "../../diagnostics/wording.ts";
import { bytesNeeded } from "./constants.ts";
import type { Tensor } from "./model.ts";
import { isPerAxis } from "./tensor-types.ts";

function quantizationRefusal(tensor: Tensor): string | undefined {
  const { quantization, shape } = tensor;
  if (!quantization || quantization.details) return undefined;
  const { scales, zeroPoints, axis } = quantization;
  if (scales.length !== zeroPoints.length) {
    return `has ${counted(scales.length, "scale")}, but ${counted(zeroPoints.length, "zero point")}`;
  }
  // A per-axis type shows its axis, so the rules on types judge that.
  if (isPerAxis(tensor)) return undefined;
  if (axis < 0 || (shape.length > 0 && axis >= shape.length))
    return `has rank ${shape.length}, but is quantized along axis ${axis}`;
  const size = shape[axis] ?? scales.length;
  return scales.length === 1 || scales.length === size
    ? undefined
    : `has ${counted(scales.length, "scale")} for an axis of size ${size}`;
}

function dataRefusal(tensor: Tensor): string | undefined {
  const { data, sparsity, isVariable, isExternal } = tensor;
  if (!data || isExternal) return undefined;
  if (isVariable) return "is a variable, but has constant data";
  const needed = bytesNeeded(tensor);
  if (sparsity || needed === undefined || (needed >= 0 && needed <= data.length)) return undefined;
  return needed < 0
    ? "has data, but a negative size"
    : `has ${counted(data.length, "byte")} of data, but its type and shape need ${needed}`;
}

export const loaderRefusal = (tensor: Tensor): string | undefined => quantizationRefusal(tensor) ?? dataRefusal(tensor);
