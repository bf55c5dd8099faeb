// What the rules on a quantized model's accuracy share.
import type { Calibration } from "../../../analysis/int8/steps.ts";
import type { Module, Operation } from "../../../ast/operation.ts";
import { groupBy } from "../../../collections/group-by.ts";
import { counted } from "../../../diagnostics/wording.ts";
import type { Finding } from "../../finding.ts";

/** The defaults of options that several rules go by, so that one rule reports a cause and the others leave it. */
export const LIMITS = {
  largestScale: 1e4,
  fewestSteps: 8,
  softmaxStep: 5,
  jump: 0.2,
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

const MOST_OTHERS_SHOWN = 2;

export interface Harm extends Finding {
  /** Harms with the same key have one cause, and one change mends them all. */
  readonly key: unknown;
}

/** One finding for each cause, on the first op that it harms. */
export function oncePerCause<Item>(items: readonly Item[], harmOf: (item: Item) => Harm | undefined): Finding[] {
  const harms = items.flatMap((item) => harmOf(item) ?? []);
  return [...groupBy(harms, ({ key }) => key).values()].map(([first, ...others]) => {
    if (others.length === 0) return first;
    const shown = others
      .slice(0, MOST_OTHERS_SHOWN)
      .flatMap(({ at }) => (at ? { at, message: "harmed in the same way" } : []));
    const count = `${counted(others.length, "more op is", "more ops are")} harmed in the same way`;
    return { ...first, related: [...(first.related ?? []), ...shown], notes: [...(first.notes ?? []), count] };
  });
}

/** The TFLite ops of a module that has quantized types. */
export const quantizedOps = ({ ops, quantizedTypes }: Module): readonly Operation[] =>
  quantizedTypes.length === 0 ? [] : ops.filter(({ name, status }) => status === "read" && name.startsWith("tfl."));
