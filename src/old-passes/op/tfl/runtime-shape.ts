// The predicates of `-tfl-runtime-verify` that upstream writes in C++. The others are in the op tables.

import { isFromFlatbuffer } from "../../../analysis/flatbuffer.ts";
import { asInteger } from "../../../ast/attribute-queries.ts";
import { typesOf } from "../../../ast/navigation.ts";
import type { Operation, Value } from "../../../ast/operation.ts";
import { compatibleShapes, shapeOf, showShape } from "../../../ast/type-queries.ts";
import { areBroadcastTogether, broadcastsWithin } from "../../../dialects/evaluate-relation.ts";
import { exampleOf, examplePair } from "../../example.ts";
import { soundTypeOf, storedAs } from "../../quant/types/uniform.ts";
import { defineRule, type Finding } from "../../rule.ts";

const HIGHEST_RANK = 6;

const quantizedAs = (value: Value | undefined) => soundTypeOf(value) && storedAs(value);

/** The converter lets these int16 forms have only equal shapes, although models that another quantizer made do run. */
function mayNotBroadcast(op: Operation): boolean {
  const [input, output] = [quantizedAs(op.operands[0]), quantizedAs(op.results[0])];
  if (op.name === "tfl.add") return output === "i16";
  return op.name === "tfl.mul" && input === "i16" && (output === "i8" || output === "u8");
}

function broadcastFault(op: Operation): Finding | undefined {
  const [lhs, rhs] = typesOf(op.operands).map(shapeOf);
  const found = `operands of ${op.name} have shapes ${[lhs, rhs].map((shape) => (shape ? showShape(shape) : "[*]")).join(" and ")}`;
  const fault = (why: string, help: string) => ({ op, part: { operand: 1 }, message: `${found}, but ${why}`, help });
  if (mayNotBroadcast(op) && !compatibleShapes(lhs, rhs) && !isFromFlatbuffer(op)) {
    return fault("the converter does not let this int16 op broadcast", "bring both to one shape with tfl.broadcast_to");
  }
  if ((broadcastsWithin(typesOf(op.operands), HIGHEST_RANK) ?? areBroadcastTogether(op.operands)) !== false)
    return undefined;
  return fault(
    `its kernel broadcasts only up to rank ${HIGHEST_RANK}`,
    "merge some axes, give both one static shape, or broadcast both to the shape from one tfl.broadcast_args",
  );
}

function slicedRankFault(op: Operation): Finding | undefined {
  const mask = (name: string) => asInteger(op.attributes.get(name)) ?? 0;
  const newAxes = mask("new_axis_mask") & ~mask("ellipsis_mask") & 0xff;
  const added = newAxes.toString(2).replaceAll("0", "").length;
  const rank = shapeOf(op.operands[0]?.type)?.length;
  if (rank === undefined || rank + added <= HIGHEST_RANK) return undefined;
  return {
    op,
    part: { operand: 0 },
    message: `input of ${op.name} has rank ${rank + added}${added ? " with its new axes" : ""}, but its kernel takes up to rank ${HIGHEST_RANK}`,
    help: "merge some axes before the slice, and restore or add axes with a reshape after it",
  };
}

export const runtimeShape = defineRule({
  id: "op/tfl-runtime-shape",
  severity: "error",
  verifier: "tflite",
  runtime: true,
  summary:
    "tfl.add, tfl.sub, tfl.mul and tfl.strided_slice stay within the ranks and the broadcasts that TFLite has kernels for.",
  why: "The kernels broadcast and slice only up to rank 6. Above it the shapes must be known to be equal, and the converter lets a quantized int16 add have only equal shapes. It checks this at the end of a conversion, and fails.",
  examples: examplePair(
    (ones) =>
      exampleOf(
        "tfl.sub",
        [`tensor<${ones}x4xf32>`, "tensor<4xf32>"],
        `tensor<${ones}x4xf32>`,
        'fused_activation_function = "NONE"',
      ),
    "1x1x1x1x1x2",
    "1x1x1x1x2",
  ),
  ops: ["tfl.add", "tfl.sub", "tfl.mul", "tfl.strided_slice"],
  check(op, { report }) {
    const finding = op.name === "tfl.strided_slice" ? slicedRankFault(op) : broadcastFault(op);
    if (finding) report(finding);
  },
});
