import { isFromFlatbuffer } from "../../analysis/flatbuffer.ts";
import { asInteger } from "../../ast/attribute-queries.ts";
import { definingOp } from "../../ast/navigation.ts";
import { DYNAMIC } from "../../ast/types.ts";
import { convolution, quantized } from "../checks/quant/examples.ts";
import { onLayers } from "../checks/quant/layers.ts";
import { shapeMisfit } from "../checks/quant/scale-shape.ts";
import { REFUSED, setInAlias } from "../checks/quant/wording.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const perAxis = (axis: string) =>
  convolution({
    weights: quantized("2x1x1x2", "i8", `:${axis}, {0.02, 0.04}`),
    bias: quantized("2", "i32", ":0, {0.01, 0.02}"),
  });

export const weightAxis = defineRule({
  id: "quant/weight-axis",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary:
    "Per-axis weights of a TFLite layer have their scales along the output channels, and an input that is not uint8.",
  why: "The kernels apply scale N to output channel N, whatever axis the type names: that is axis 3 for depthwise_conv_2d, and 0 for the others. Another number of scales is an error: they refuse it, or an older fully_connected reads past the end. Where the wrong axis happens to have the right size they compute a wrong result, which is a warning, although LiteRT refuses it in a quantized fully_connected, so that it is an error there before the file is written; so does a depthwise_conv_2d on floats whose weights have a single scale.",
  references: ["litert:tflite/kernels/kernel_util.cc", "litert:tflite/kernels/depthwise_conv.cc"],
  examples: examplePair(perAxis, "3", "0"),
  checks: onLayers(({ facts, kernel, input, weights: { type, part: at, storage } }, op) => {
    if (!type) return undefined;
    const [scales, channels] = [type.scales.length, at.size(facts.axis)];
    const help = `quantize the weights along axis ${facts.axis}`;
    if (scales === 1 && kernel.needsChannelScales && channels > 1) {
      const message = `weights of ${op.name} have one scale, but its kernel for float input reads one for each of the ${channels} channels`;
      // The kernel counts the scales along the axis that the file names, which passes where that has size 1.
      const named = asInteger(definingOp(at.value)?.attributes.get("tfl.quantized_dimension"));
      if (named !== undefined && at.size(named) > 1) return { at, message, notes: [REFUSED], help };
      const notes = ["the kernel reads past the end of the scales, and computes a wrong result"];
      return { at, severity: "warning", message, notes, help };
    }
    // Scales that do not even fit the axis that they name are for quant/axis to report.
    if (scales === 1 || shapeMisfit(at.type)) return undefined;
    if (input.storage === "u8" || (input.type && storage === "u8")) {
      const message = `${op.name} has per-axis weights, but its uint8 kernel takes only one scale`;
      return { at, message, notes: [REFUSED], help: "quantize the layer to int8, or give the weights a single scale" };
    }
    if (type.axis === facts.axis) return undefined;
    const miscounted = input.type && channels !== DYNAMIC && channels !== scales;
    const isChecked = input.type && facts.checksAxis;
    // A file that is written already may be meant for the older interpreter, which runs it.
    const refused = miscounted || (isChecked && !isFromFlatbuffer(op.node));
    const note = miscounted
      ? `TFLite cannot run this op: it has ${scales} scales for ${channels} output channels`
      : `${isChecked ? "LiteRT refuses this op; in TensorFlow 2.19 " : ""}the kernel applies the scales along axis ${facts.axis} all the same, and computes a wrong result`;
    const message = `weights of ${op.name} have their scales along axis ${type.axis}, but the output channels are axis ${facts.axis}`;
    const related = setInAlias(op.module, type, "the axis");
    return { at, severity: refused ? "error" : "warning", message, related, notes: [note], help };
  }),
});
