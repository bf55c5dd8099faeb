import { isRetyped } from "../../analysis/tflite-kernel.ts";
import { layerFacts } from "../../analysis/tflite-layer.ts";
import { tfliteFacts } from "../../analysis/tflite-quantization.ts";
import { definingOp } from "../../ast/navigation.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { perTensorOf, soundTypeOf, storedAs } from "../../ast/quantized.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import { memoize } from "../../collections/memoize.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { quantized } from "../checks/quant/examples.ts";
import { REFUSED, setInAlias } from "../checks/quant/wording.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const reluFrom = (zeroPoint: string) =>
  exampleOf("tfl.relu", [quantized("8", "i16", `0.001:${zeroPoint}`)], quantized("8", "i16", "0.001"));

const needsSymmetry = (name: string) => tfliteFacts(name)?.symmetricInt16.ops.includes(name);
const isInt16 = (value: Part | Value) => perTensorOf(value) !== undefined && storedAs(value) === "i16";

/** The int16 activations with a zero point, for which the op's kernel refuses it. */
function asymmetric<Each extends Part | Value>(name: string, operands: readonly Each[], [result]: readonly Each[]) {
  const layerInput = layerFacts(name)?.operands.input;
  const inputs = operands.filter((operand, index) => index === (layerInput ?? index) && isInt16(operand));
  if (!result || inputs.length === 0 || !(isInt16(result) || dataTypeOf(result)?.kind === "float")) return [];
  return [...inputs, result].filter((each) => perTensorOf(each)?.zeroPoint);
}

const hasRefusedResult = memoize(
  ({ name, operands, results }: Operation) =>
    needsSymmetry(name) && asymmetric(name, operands, results).some((each) => each === results[0]),
);

/** A zero point that is reported on the op that makes the value is not reported again on those that use it. */
function isInherited(part: Part) {
  const source = part.place.role === "operand" && definingOp(part.value);
  return source && hasRefusedResult(source);
}

function isSymmetric(op: OpView) {
  const at = asymmetric(op.name, op.operands, op.results).find((part) => !isInherited(part) && !isRetyped(part));
  if (!at) return undefined;
  return {
    at,
    message: `${at.name} of ${op.name} has zero point ${perTensorOf(at)?.zeroPoint}, but an int16 activation must have 0`,
    related: setInAlias(op.module, soundTypeOf(at), "the zero point"),
    notes: [REFUSED],
    help: "quantize 16-bit activations symmetrically, with scale = largest magnitude / 32767",
  };
}

export const int16ZeroPoint = defineRule({
  id: "quant/int16-zero-point",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "An int16 activation of a TFLite op that computes with it has zero point 0.",
  why: "The 16-bit kernels are symmetric, and the interpreter refuses an input or a result with any other zero point. The converter does not check it.",
  references: ["litert:tflite/kernels/activations.cc", "litert:tflite/kernels/conv.cc"],
  examples: examplePair(reluFrom, "-300", "0"),
  checks: (name) => (needsSymmetry(name) ? isSymmetric : undefined),
});
