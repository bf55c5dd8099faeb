// The predicates of `-tfl-runtime-verify` that upstream writes in C++. The others are in the op tables.

import { isFromFlatbuffer } from "../../analysis/flatbuffer.ts";
import { soundTypeOf, storedAs } from "../../ast/quantized.ts";
import { compatibleShapes, showShape } from "../../ast/type-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { areBroadcastTogether, broadcastsWithin } from "../../dialects/relations.ts";
import { forOps } from "../checks/combine.ts";
import { TFL_VERIFIERS } from "../checks/tfl/ops.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const HIGHEST_RANK = 6;

const quantizedAs = (part: Part) => soundTypeOf(part) && storedAs(part);

/** The converter lets these int16 forms have only equal shapes, although models that another quantizer made do run. */
function needsEqualShapes(op: OpView): boolean {
  const [input, output] = [quantizedAs(op.operand(0)), quantizedAs(op.result())];
  if (op.name === "tfl.add") return output === "i16";
  return op.name === "tfl.mul" && input === "i16" && (output === "i8" || output === "u8");
}

const kernelBroadcasts: Check = (op) => {
  const [lhs, rhs] = [op.operand(0), op.operand(1)];
  const refusal = (why: string, help: string) => {
    const shapes = [lhs, rhs].map(({ shape }) => (shape ? showShape(shape) : "[*]")).join(" and ");
    return { at: rhs, message: `operands of ${op.name} have shapes ${shapes}, but ${why}`, help };
  };
  if (needsEqualShapes(op) && !compatibleShapes(lhs.shape, rhs.shape) && !isFromFlatbuffer(op.node)) {
    return refusal(
      "the converter does not let this int16 op broadcast",
      "bring both to one shape with tfl.broadcast_to",
    );
  }
  if ((broadcastsWithin([lhs.type, rhs.type], HIGHEST_RANK) ?? areBroadcastTogether(op.node.operands)) !== false)
    return undefined;
  return refusal(
    `its kernel broadcasts only up to rank ${HIGHEST_RANK}`,
    "merge some axes, give both one static shape, or broadcast both to the shape from one tfl.broadcast_args",
  );
};

const kernelSlices: Check = (op) => {
  const mask = (name: string) => op.attribute(name).integer ?? 0;
  const newAxes = mask("new_axis_mask") & ~mask("ellipsis_mask") & 0xff;
  const [input, added] = [op.operand(0), newAxes.toString(2).replaceAll("0", "").length];
  if (input.rank === undefined || input.rank + added <= HIGHEST_RANK) return undefined;
  return {
    at: input,
    message: `input of ${op.name} has rank ${input.rank + added}${added ? " with its new axes" : ""}, but its kernel takes up to rank ${HIGHEST_RANK}`,
    help: "merge some axes before the slice, and restore or add axes with a reshape after it",
  };
};

const subtraction = (type: string) =>
  exampleOf("tfl.sub", [type, "tensor<4xf32>"], type, 'fused_activation_function = "NONE"');

export const tflRuntimeShape = defineRule({
  id: "op/tfl-runtime-shape",
  severity: "error",
  stage: "verifier",
  verifierFor: "tflite",
  finishedOnly: true,
  summary:
    "tfl.add, tfl.sub, tfl.mul and tfl.strided_slice must stay within the ranks and the broadcasts that TFLite has kernels for.",
  why: "The kernels broadcast and slice only up to rank 6. Above that rank, and in a quantized int16 add, the shapes must be known to be equal. The converter checks this at the end of a conversion, and fails.",
  references: [...TFL_VERIFIERS, "litert:tflite/converter/transforms/runtime_verify.cc"],
  examples: examplePair(subtraction, "tensor<1x1x1x1x1x2x4xf32>", "tensor<1x1x1x1x2x4xf32>"),
  checks: { ...forOps(["tfl.add", "tfl.sub", "tfl.mul"], kernelBroadcasts), "tfl.strided_slice": kernelSlices },
});
