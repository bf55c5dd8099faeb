import type { OpView } from "../../dialects/op-view.ts";
import { isOnMicro } from "../../targets/device-support.ts";
import { builtinNameOf, kernelTable } from "../../targets/kernel-table.ts";
import { forBuiltins, isKept } from "../checks/kernel/builtins.ts";
import { finishedUnary } from "../checks/kernel/examples.ts";
import { microHelp, microNote } from "../checks/kernel/micro.ts";
import { flexOpIn } from "../checks/tfl/ops.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const notes = () => [microNote("finds no registration for it, and fails to allocate the tensors")];

function builtinIsThere(op: OpView): Finding | undefined {
  const [builtin = ""] = builtinNameOf(op.name).split("/");
  if (isOnMicro(builtin) || !isKept(op)) return undefined;
  return { message: `TFLite Micro lacks the builtin ${builtin}`, notes: notes(), help: microHelp(builtin) };
}

function customOpIsThere(op: OpView): Finding | undefined {
  const code = op.attribute("custom_code").string;
  if (code === undefined || kernelTable("micro").customOps.includes(code)) return undefined;
  if (flexOpIn(code)) {
    const help = "express it with builtins, and convert without SELECT_TF_OPS";
    return { message: `TFLite Micro has no Flex delegate, which ${code} needs`, notes: notes(), help };
  }
  if (code === "ethos-u") {
    const help = "build Micro with CO_PROCESSOR=ethos_u";
    return {
      severity: "warning",
      message: "TFLite Micro has the custom op ethos-u only in a build for that NPU",
      help,
    };
  }
  const help = `write a kernel for it, register it with resolver.AddCustom("${code}", …), and turn this rule off`;
  return { message: `TFLite Micro lacks the custom op ${code}`, notes: notes(), help };
}

export const microOp = defineRule({
  id: "target/micro-op",
  severity: "error",
  stage: "target",
  targets: ["tflite-micro"],
  summary: "On tflite-micro, each op must be a builtin or a custom op that Micro's resolver can register.",
  why: "Micro has little more than half of TFLite's builtins, a few custom ops of its own, and no Flex delegate. A model with any other op does not load.",
  references: ["tflite-micro:tensorflow/lite/micro/micro_mutable_op_resolver.h"],
  examples: examplePair((name) => finishedUnary(name, "f32"), "tfl.gelu", "tfl.hard_swish"),
  checks: (name, dialects) => (name === "tfl.custom" ? customOpIsThere : forBuiltins(builtinIsThere)(name, dialects)),
});
