import { isFromFlatbuffer } from "../../analysis/flatbuffer.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { kernelTable, newerKernels } from "../../targets/kernel-table.ts";
import { customExample } from "../checks/kernel/examples.ts";
import { isOnlyForMicro } from "../checks/kernel/support.ts";
import { flexOpIn } from "../checks/tfl/ops.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule, type RuleContext } from "../rule.ts";

const UNRESOLVED = "the stock interpreter fails to allocate its tensors";

function whatToLink(code: string): Finding | undefined {
  const flexOp = flexOpIn(code);
  if (flexOp) {
    return {
      message: `${code} is TensorFlow's own ${flexOp}, kept by SELECT_TF_OPS, and needs the Flex delegate`,
      notes: [`without it ${UNRESOLVED}; TensorFlow's Python package has it built in`],
      help: "link the delegate (tensorflow-lite-select-tf-ops on Android, TensorFlowLiteSelectTfOps on iOS), or express the op with builtins",
    };
  }
  const { upstream, customOps } = kernelTable("interpreter");
  if (newerKernels().customOps.includes(code)) {
    return { message: `custom op ${code} needs a newer LiteRT than ${upstream}`, notes: [`there ${UNRESOLVED}`] };
  }
  if (customOps.includes(code)) return undefined;
  return {
    message: `custom op ${code} is not in the stock TFLite runtime, so the app must link a kernel for it`,
    notes: [`without one ${UNRESOLVED}`],
    help: `register the kernel with resolver.AddCustom("${code}", …), or apply a delegate that takes the op`,
  };
}

function isLinked(op: OpView, { targets }: RuleContext) {
  const code = op.attribute("custom_code").string;
  return code === undefined || isOnlyForMicro(targets) || !isFromFlatbuffer(op.node) ? undefined : whatToLink(code);
}

export const tfliteLinkedOp = defineRule({
  id: "op/tflite-linked-op",
  severity: "warning",
  stage: "runtime",
  finishedOnly: true,
  summary: "A finished model has no Flex op, and no custom op that the stock runtime lacks.",
  why: "Such a model often runs in Python, and then fails in the app. A Flex op needs a delegate with TensorFlow's kernels, and a custom op a kernel that the app registers. Turn this rule off if the app links them.",
  references: ["litert:tflite/core/subgraph.cc", "litert:tflite/core/kernels/register.cc"],
  examples: examplePair(customExample, "FlexErf", "Mfcc"),
  checks: { "tfl.custom": isLinked },
});
