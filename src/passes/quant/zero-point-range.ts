import { storageRange, storageText } from "../../ast/make-type.ts";
import { quantTypeExample } from "../checks/quant/examples.ts";
import { locateUse, usedBy, usesOfType, validTypesOf } from "../checks/quant/type-uses.ts";
import { ofChannel, setInAlias } from "../checks/quant/wording.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const zeroPointRange = defineRule({
  id: "quant/zero-point-range",
  severity: "warning",
  stage: "runtime",
  summary: "A zero point lies inside its type's storage range.",
  why: "MLIR never compares the two. With the zero point outside, real 0 cannot be stored, so padding and ReLU give wrong values, and StableHLO ops reject the type.",
  examples: examplePair(quantTypeExample, "uniform<i8:f32, 0.1:128>", "uniform<i8:f32, 0.1:-128>"),
  *checkModule(module, context) {
    const isFinished = module.ops[0]?.attributes.has("tfl.schema_version");
    for (const type of validTypesOf(module)) {
      const { zeroPoints } = type;
      // A .tflite file has no narrow ranges: TensorFlow's importer guesses one for each 8-bit constant.
      const storage = type.storage && isFinished ? storageRange(type.storage.signed, type.storage.width) : type.storage;
      const channel = zeroPoints.findIndex((each) => storage && (each < storage.min || each > storage.max));
      const zeroPoint = zeroPoints[channel];
      if (!storage || zeroPoint === undefined) continue;
      const uses = usesOfType(module, type);
      // On a StableHLO op it is an error, which quant/hlo-zero-point reports.
      if (!uses[0] || usedBy(uses, "stablehlo", "mhlo")) continue;
      const { at, name } = locateUse(uses[0], context);
      const half = 2 ** (storage.width - 1);
      const meantUnsigned = storage.signed && zeroPoint >= half && zeroPoint < 2 * half;
      yield {
        at,
        message: `zero point${ofChannel(channel, zeroPoints.length)} of ${name} is ${zeroPoint}, but ${storageText(storage)} stores ${storage.min} to ${storage.max}`,
        related: setInAlias(module, type, "the zero point"),
        notes: ["real 0 cannot be stored, so padding and ReLU give wrong values"],
        help: meantUnsigned
          ? `if it was computed for u${storage.width}, use that storage, or zero point ${zeroPoint - half} with the stored values shifted alike`
          : "widen the real range to include 0, and compute the scale and zero point again",
      };
    }
  },
});
