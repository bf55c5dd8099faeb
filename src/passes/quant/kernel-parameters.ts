import { layerFacts, layerOf, scaleAsRead, trustsResultScale } from "../../analysis/tflite-layer.ts";
import { uniformTypeOf } from "../../ast/quantized.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { onKernelCalls } from "../checks/kernel/builtins.ts";
import { breachesOn, breachFinding } from "../checks/kernel/demands.ts";
import { quantized } from "../checks/quant/examples.ts";
import { REFUSED } from "../checks/quant/wording.ts";
import { exampleOf, examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const INT8 = quantized("2", "i8", "0.1");
const adding = (scales: string) =>
  exampleOf("tfl.add", [INT8, quantized("2", "i8", scales)], INT8, 'fused_activation_function = "NONE"');

function scalesFollowRows(op: OpView): Finding | undefined {
  const at = op.name === "tfl.embedding_lookup" ? op.operand(1) : undefined;
  const type = uniformTypeOf(at);
  if (!type || type.scales.length === 1 || type.axis === 0) return undefined;
  const message = `the table of ${op.name} has its scales along axis ${type.axis}, but the kernel reads one for each row`;
  return { at, message, notes: [REFUSED], help: "quantize the table along axis 0" };
}

/** A layer divides by its result scale. The kernel notices a 0 only where a fused ReLU divides its bounds by it too. */
function resultHasScale(op: OpView): Finding | undefined {
  const layer = op.once(layerOf);
  if (!layer || !trustsResultScale(layer) || layer.output.storage !== layer.input.storage) return undefined;
  if (scaleAsRead(layer.output) !== 0) return undefined;
  const at = layer.output.part;
  const isRefused = op.attribute("fused_activation_function").string?.startsWith("RELU");
  return {
    at,
    severity: isRefused ? "error" : "warning",
    message: `${at.name} of ${op.name} has no single positive scale, so the kernel divides by 0`,
    notes: [isRefused ? REFUSED : "the interpreter runs the op, and its result does not depend on its input"],
    help: "quantize the result per tensor",
  };
}

export const kernelParameters = defineRule({
  id: "quant/kernel-parameters",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary:
    "A quantized TFLite op has one scale where its kernel reads one, zero point 0 where it is symmetric, and equal parameters where it does not rescale.",
  why: "Where a tensor has several scales, most kernels read a field that is 0. Each demand was measured, by changing one parameter while the real numbers stayed the same. Where the interpreter then refuses the op or aborts, that is an error. Where it computes other numbers, it is a warning.",
  references: ["litert:tflite/kernels/add.cc", "litert:tflite/kernels/embedding_lookup.cc"],
  examples: examplePair(adding, ":0, {0.1, 0.2}", "0.2"),
  checks: onKernelCalls((call, op) => {
    const [breach] = breachesOn("interpreter", call, op);
    if (breach?.outcome === "refused") return { ...breachFinding(breach), notes: [`${REFUSED}, or aborts`] };
    // What a layer computes wrongly is left to the rules about layers, which say more.
    if (!breach || layerFacts(op.name)) return resultHasScale(op) ?? scalesFollowRows(op);
    return {
      ...breachFinding(breach),
      severity: "warning",
      notes: ["the interpreter runs the op, and computes wrong numbers"],
    };
  }),
});
