import { storageRange } from "../../ast/make-type.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import type { Part } from "../../dialects/part.ts";
import { uniformQuantize } from "../checks/quant/examples.ts";
import { onUniformTensors } from "../checks/quant/uniform-ops.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

function tfStorage(data: Part) {
  const element = dataTypeOf(data);
  const [name, sign, width] = (element?.kind === "tf" && /^q(u?)int(\d+)$/.exec(element.name)) || [];
  return name ? { name, ...storageRange(sign === "", Number(width)) } : undefined;
}

export const uniformLimits = defineRule({
  id: "quant/uniform-limits",
  severity: "warning",
  stage: "runtime",
  summary: "The quantization limits of a tf.Uniform* op are in order, and inside the storage type.",
  why: "Nothing checks them. The kernel clamps to the limits and then casts, so with 0 to 255 in qint8 every large value wraps round to a negative one, and with the limits reversed all values become one.",
  references: ["tensorflow:tensorflow/core/kernels/uniform_quant_ops/math_utils.h"],
  examples: examplePair((max) => uniformQuantize({ max }), "255", "127"),
  checks: onUniformTensors(({ data, min, max }, op) => {
    const storage = tfStorage(data);
    if (!storage || min.integer === undefined || max.integer === undefined) return undefined;
    const help = `use limits from ${storage.min} to ${storage.max}, the lower one first`;
    const outside = [max, min].find(({ integer = 0 }) => integer < storage.min || integer > storage.max);
    if (outside) {
      const message = `${outside.name} of ${op.name} is ${outside.integer}, but ${storage.name} holds ${storage.min} to ${storage.max}`;
      return { at: outside, message, notes: ["values beyond the storage type wrap round"], help };
    }
    if (min.integer <= max.integer) return undefined;
    const message = `${min.name} of ${op.name} is ${min.integer}, which is above ${max.name}, ${max.integer}`;
    return { at: min, message, notes: ["every value is clamped to the same number"], help };
  }),
});
