import type { Rule } from "../rule.ts";
import { regionSpec, statistics } from "./annotations.ts";
import { castAxis, castType, unverifiedCast } from "./casts.ts";
import { collapsedRange } from "./collapsed-range.ts";
import { fakeQuantBits, fakeQuantRange, fakeQuantShape, rangeWithoutZero } from "./tensorflow/fake-quant.ts";
import { invertedRange, mode, rangeAxis } from "./tensorflow/ranged.ts";
import {
  uniformAxis,
  uniformLimits,
  uniformParameterShape,
  uniformScale,
  uniformZeroPoint,
} from "./tensorflow/uniform.ts";
import { addRescale, fixedOutput, int16ZeroPoint } from "./tflite/activations.ts";
import { biasScale, biasStorage, biasZeroPoint } from "./tflite/bias.ts";
import { staleQtype } from "./tflite/qtype.ts";
import { movedAxis, sameScale } from "./tflite/same-scale.ts";
import { layerStorage, perAxisActivation, weightAxis, weightRange, weightZeroPoint } from "./tflite/weights.ts";
import { axis, implausibleScale, zeroPointRange } from "./types/hazard-rules.ts";
import { validityRules } from "./types/validity-rules.ts";

const typeRules = [...validityRules, axis, zeroPointRange, implausibleScale];
const quantDialectRules = [castType, castAxis, unverifiedCast, statistics, regionSpec];
const uniformRules = [uniformParameterShape, uniformAxis, uniformScale, uniformLimits, uniformZeroPoint];
const rangeRules = [fakeQuantBits, fakeQuantRange, fakeQuantShape, mode, rangeAxis, invertedRange, rangeWithoutZero];
const tfliteVerifierRules = [sameScale, movedAxis];
const tfliteKernelRules = [
  layerStorage,
  biasStorage,
  fixedOutput,
  int16ZeroPoint,
  addRescale,
  weightZeroPoint,
  weightAxis,
  biasZeroPoint,
  biasScale,
  weightRange,
  perAxisActivation,
];

export const quantRules: readonly Rule[] = [
  ...typeRules,
  ...quantDialectRules,
  ...uniformRules,
  ...rangeRules,
  ...tfliteVerifierRules,
  ...tfliteKernelRules,
  staleQtype,
  collapsedRange,
];
