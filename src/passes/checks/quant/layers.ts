import { isModelFile } from "../../../analysis/flatbuffer.ts";
import { kernelCallOf } from "../../../analysis/tflite-kernel.ts";
import { type Layer, type LayerTensor, layerFacts, layerOf } from "../../../analysis/tflite-layer.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Findings } from "../../finding.ts";
import type { Check, RuleContext } from "../../rule.ts";
import { runsOn } from "../kernel/support.ts";

/** The `checks` of a rule about every TFLite layer. An input type that has no kernel is for the op tables to report. */
export const onLayers =
  <RuleOptions>(check: (layer: Layer, op: OpView, context: RuleContext<RuleOptions>) => Findings) =>
  (name: string): Check<RuleOptions> | undefined =>
    layerFacts(name) &&
    ((op, context) => {
      const layer = op.once(layerOf);
      return layer && check(layer, op, context);
    });

/** The kernels for 16-bit floats are in delegates, of which nothing is known here. */
export const isRefused = ({ storage }: LayerTensor, allowed: readonly string[]): boolean =>
  storage !== undefined && storage !== "f16" && storage !== "bf16" && !allowed.includes(storage);

/** Whether the layer of a model file runs all the same. op/tflite-misread-type then says what becomes of it. */
export function runsAnyway({ input, weights }: Layer, op: OpView): boolean {
  // The kernels were measured with one scale. With several, the integer ones do check the type of their weights.
  if (input.type && (weights.type?.scales.length ?? 1) > 1) return false;
  const call = isModelFile(op.module) ? kernelCallOf(op) : undefined;
  return call !== undefined && runsOn("interpreter", call, op);
}
