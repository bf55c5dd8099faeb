import { castLossOf } from "../../analysis/cast-loss.ts";
import { describeLoss } from "../../analysis/conversion-loss.ts";
import { bitWidth, isHalf } from "../../ast/type-queries.ts";
import { castsExample } from "../checks/precision/examples.ts";
import { forSmallTerms, inputPlace } from "../checks/precision/terms.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const halfSwap = defineRule({
  id: "precision/half-swap",
  severity: "warning",
  stage: "advice",
  summary: "Data should not be cast from bf16 to f16, or from f16 to bf16.",
  why: "Both have 16 bits, but neither holds the other. From bf16 to f16, 1e5 becomes infinity and 1e-8 becomes 0. From f16 to bf16, 3 bits go and 1.001 becomes 1. A detour through f32 changes nothing.",
  examples: examplePair((type) => castsExample("bf16", type), "f16", "f32"),
  checkModule: forSmallTerms({
    convert: (cast, context) => {
      const { op } = cast;
      const lossy =
        isHalf(cast.value) &&
        (cast.inputs[0]?.isSmallFloat || cast.inputs[0]?.unmoved.operator === "convert") &&
        castLossOf(cast);
      if (!lossy || bitWidth(lossy.from) !== 16) return undefined;
      const { from, to, loss } = lossy;
      return {
        at: inputPlace(cast, 0, context),
        message: `${op.name} casts ${from.text} data to ${to.text}, which ${describeLoss(loss, to)}`,
        label: `holds ${from.text} data`,
        notes: [loss.range ? "1e5 becomes infinity, and 1e-8 becomes 0" : "1.001 becomes 1, and 65504 becomes 65536"],
        help: `stay in ${from.text}, or cast to f32, which holds both`,
      };
    },
  }),
});
