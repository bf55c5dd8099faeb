import { andList } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { isOnMicro } from "../../targets/device-support.ts";
import { microHelp } from "../checks/kernel/micro.ts";
import { hasConstantOperand, onLowerings } from "../checks/target/lowering.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const hasOneStaticShape = ({ operands }: OpView) =>
  operands.every(({ staticShape }) => staticShape && String(staticShape) === String(operands[0]?.staticShape));

const MAY_LOWER_OTHERWISE: Readonly<Record<string, (op: OpView) => boolean>> = {
  // A small constant exponent becomes a product or a root.
  POW: hasConstantOperand,
  // With a broadcast it is SELECT_V2, and with a constant it may be simplified.
  SELECT: (op) => !hasOneStaticShape(op) || hasConstantOperand(op),
  // Before a matrix product it becomes a look-up.
  ONE_HOT: () => true,
};

const MATRIX = "tensor<4x4xf32>";

export const microLowering = defineRule({
  id: "target/micro-lowering",
  severity: "error",
  stage: "target",
  targets: ["tflite-micro"],
  summary: "On tflite-micro, a tf op must convert to builtins that Micro has.",
  why: "The converter knows nothing of Micro, so the model converts and then does not load on the device. Each op was converted alone, to see which builtins it becomes. Lint the .tflite file too, since only that shows its types and what the converter fused.",
  references: ["tflite-micro:tensorflow/lite/micro/micro_mutable_op_resolver.h"],
  examples: examplePair((name) => exampleOf(name, [MATRIX, MATRIX], MATRIX), "tf.Atan2", "tf.Maximum"),
  checks: onLowerings({
    target: "tflite-micro",
    lacks: (builtin) => !isOnMicro(builtin),
    mayLowerOtherwise: MAY_LOWER_OTHERWISE,
    refusal: (op, lacking) => ({
      message: `${op.name} converts to ${andList(lacking)}, which TFLite Micro lacks`,
      help: microHelp(lacking[0]),
    }),
  }),
});
