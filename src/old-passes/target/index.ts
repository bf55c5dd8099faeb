import type { Rule } from "../rule.ts";
import { dlpackElementType } from "./dlpack.ts";
import { cpuKernel, gpuFallback, gpuKernel, tpuKernel, xlaKernel } from "./kernels.ts";
import { quantizeWeightOp, quantizeWeightType } from "./quantize.ts";
import { tfliteElementType, tfliteSelectOps, tfliteUnsupported } from "./tflite.ts";
import { tpuBroadcastSkipped, tpuBroadcastType, tpuClusterAttribute } from "./tpu-broadcast.ts";
import { trainGradientCut, trainLateWidening } from "./train.ts";
import { xlaCollectiveAttribute, xlaCollectiveGroup } from "./xla-collectives.ts";
import { xlaElementType } from "./xla-element-type.ts";

export const targetRules: readonly Rule[] = [
  cpuKernel,
  gpuKernel,
  gpuFallback,
  xlaElementType,
  xlaKernel,
  tpuKernel,
  xlaCollectiveGroup,
  xlaCollectiveAttribute,
  tpuClusterAttribute,
  tpuBroadcastType,
  tpuBroadcastSkipped,
  tfliteElementType,
  tfliteSelectOps,
  tfliteUnsupported,
  dlpackElementType,
  quantizeWeightType,
  quantizeWeightOp,
  trainGradientCut,
  trainLateWidening,
];
