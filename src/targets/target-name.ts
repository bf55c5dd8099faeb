export const TARGET_NAMES = [
  "cpu",
  "gpu",
  "xla",
  "tpu",
  "tflite",
  "tflite-micro",
  "tflite-int8",
  "quantize",
  "dlpack",
  "train",
] as const;

export type TargetName = (typeof TARGET_NAMES)[number];

/** A model reaches each of these through the TFLite converter. */
export const TFLITE_TARGETS: readonly TargetName[] = ["tflite", "tflite-micro", "tflite-int8"];
