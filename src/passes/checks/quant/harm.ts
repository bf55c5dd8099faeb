// What the rules on a quantized model's accuracy share.
import type { Calibration } from "../../../analysis/int8/steps.ts";
import type { Module, Operation } from "../../../ast/operation.ts";

/** The defaults of options that several rules go by, so that one rule reports a cause and the others leave it. */
export const LIMITS = {
  largestScale: 1e4,
  fewestSteps: 8,
  softmaxStep: 5,
  reach: 0.25,
  jump: 0.2,
  balance: 1,
  logLoss: 0.5,
  rsqrtExcess: 100,
  quotientExcess: 1,
};

export const INT8_STEPS = 255;

export const USE_SMALL_MASK =
  "mask with a small number, such as -30; Keras's own masks are -1e9 or more, so add yours to the scores in place of a mask argument";

export const RECALIBRATE =
  "give converter.representative_dataset real inputs, scaled as in training and without outliers";

export const isInt16 = ({ width, step }: Calibration): boolean => width / step > 2 * INT8_STEPS;

/** The end of a help text, for a tensor that has only 8 bits. */
export const orInt16 = (tensor: Calibration): string =>
  isInt16(tensor)
    ? ""
    : "; or use int16 activations (tf.lite.OpsSet.EXPERIMENTAL_TFLITE_BUILTINS_ACTIVATIONS_INT16_WEIGHTS_INT8)";

/** The TFLite ops of a module that has quantized types. */
export const quantizedOps = ({ ops, quantizedTypes }: Module): readonly Operation[] =>
  quantizedTypes.length === 0 ? [] : ops.filter(({ name, status }) => status === "read" && name.startsWith("tfl."));
