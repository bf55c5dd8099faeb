import { isModelFile } from "../../analysis/flatbuffer.ts";
import { isShaped, shapeOf } from "../../ast/type-queries.ts";
import type { QuantizedType, Shape } from "../../ast/types.ts";
import { groupBy } from "../../collections/group-by.ts";
import { quantTypeExample } from "../checks/quant/examples.ts";
import { shapeMisfit } from "../checks/quant/scale-shape.ts";
import { locateUse, usedBy, usesOfType, validTypesOf } from "../checks/quant/type-uses.ts";
import { setInAlias } from "../checks/quant/wording.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

/** TFLite takes a lone scale for the whole tensor along any axis that exists, and the scales of blocks as a flat list. */
function suitsTflite({ axis, blocks, scales }: QuantizedType, shape: Shape = []): boolean {
  if (axis !== undefined) return scales.length === 1 && (axis < shape.length || shape.length === 0);
  return blocks?.reduce((count, block) => (count * (shape[block.axis] ?? 0)) / block.size, 1) === scales.length;
}

export const quantAxis = defineRule({
  id: "quant/axis",
  severity: "error",
  stage: "runtime",
  summary: "A per-axis or sub-channel type has one scale for each slice or block of its tensor.",
  why: "MLIR parses the type without looking at the shape around it, so most ops verify with any axis and any number of scales. The TFLite interpreter then refuses to load the model, and quant casts and StableHLO ops reject the type.",
  references: ["litert:tflite/core/interpreter_builder.cc"],
  examples: examplePair((scales) => quantTypeExample(`uniform<i8:f32:0, {${scales}}>`), "0.1, 0.2", "0.1, 0.2, 0.3"),
  *checkModule(module, context) {
    for (const element of validTypesOf(module)) {
      if (element.axis === undefined && !element.blocks) continue;
      const byTensor = groupBy(usesOfType(module, element), ({ type }) => type.text);
      for (const uses of byTensor.values()) {
        const [first] = uses;
        // A bare element, as tensor.extract gives one, has no slices to count.
        const misfit = isShaped(first.type) && shapeMisfit(first.type);
        // The verifiers of these dialects check it themselves: see quant/cast-axis and quant/hlo-axis.
        if (!misfit || usedBy(uses, "quant", "stablehlo", "mhlo")) continue;
        if (usedBy(uses, "tfl") && suitsTflite(element, shapeOf(first.type))) continue;
        // The loader does not count the scales of a scalar. quant/kernel-parameters says what its users make of them.
        if (isModelFile(module) && shapeOf(first.type)?.length === 0) continue;
        const { at, name } = locateUse(first, context);
        const related = setInAlias(module, element, "the axis");
        yield { at, message: `${name} ${misfit.problem}`, related, help: misfit.help };
      }
    }
  },
});
