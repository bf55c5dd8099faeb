import { isFromFlatbuffer, operatorOf } from "../../analysis/flatbuffer.ts";
import { kernelCallOf } from "../../analysis/tflite-kernel.ts";
import { quantizedElementOf } from "../../ast/type-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import {
  builtinNameOf,
  highestVersion,
  kernelTable,
  newerRegistry,
  showKernelType,
} from "../../targets/kernel-table.ts";
import { when } from "../checks/combine.ts";
import { forBuiltins, reachesKernel } from "../checks/kernel/builtins.ts";
import { finishedUnary } from "../checks/kernel/examples.ts";
import { firstMisfit } from "../checks/kernel/mismatch.ts";
import { isOnlyForMicro, supportFor } from "../checks/kernel/support.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule, type RuleContext } from "../rule.ts";

/** The tensor types that the schema has gained since the interpreter that was measured. */
const NEWER_TYPES = /^(q?(i2|u4)|f8E4M3FN|f8E5M2)$/;

const needsNewer = (what: string, evidence = `${newerRegistry().upstream} has it`): Finding => ({
  message: `${what} needs a newer LiteRT than ${kernelTable("interpreter").upstream}`,
  notes: [`the interpreter of ${kernelTable("interpreter").upstream} refuses it; ${evidence}`],
  help: "make sure that the app ships a current LiteRT",
});

const ONLY_THERE = {
  xnnpack: ["with the XNNPACK delegate", "keep the delegate on, which is the default"],
  micro: ["on TFLite Micro", "pass --target tflite-micro if that is where the model runs"],
} as const;

function newerTypes(op: OpView, { targets }: RuleContext): Finding | undefined {
  const call = kernelCallOf(op);
  if (!call) return undefined;
  const newest = call.tensors.find(({ type }) => NEWER_TYPES.test(type));
  const culprit = newest ?? firstMisfit(call.row.runs, call.tensors);
  if (!culprit || !reachesKernel(op)) return undefined;
  const at = culprit.part;
  const what = `${op.name} with ${at.name} in ${showKernelType(culprit.type)}`;
  const support = supportFor(call, op, targets);
  if (support === "newer") return { at, ...needsNewer(what) };
  if (newest) return { at, ...needsNewer(what, "LiteRT has the type, but may have no such kernel") };
  if (support !== "xnnpack" && support !== "micro") return undefined;
  const [where, help] = ONLY_THERE[support];
  return { at, message: `${what} runs only ${where}`, help };
}

function blockwiseScales(op: OpView): Finding | undefined {
  const at = op.operands.find(({ type }) => quantizedElementOf(type)?.scheme === "any");
  if (!at || !operatorOf(op.node)) return undefined;
  return { at, ...needsNewer(`${op.name} with blockwise scales on ${at.name}`, "LiteRT reads such scales") };
}

function newerVersion(op: OpView): Finding | undefined {
  const [measured = 0, newest] = [kernelTable("interpreter"), newerRegistry()].map((each) =>
    highestVersion(each, op.name),
  );
  const version = op.attribute("tfl.version").integer ?? 1;
  if (!newest || version <= measured || !isFromFlatbuffer(op.node)) return undefined;
  const what = `${measured > 0 ? `version ${version} of ` : ""}the builtin ${builtinNameOf(op.name)}`;
  return version > newest
    ? needsNewer(what, `even ${newerRegistry().upstream} stops at version ${newest}`)
    : needsNewer(what);
}

export const tfliteRuntimeVersion = defineRule({
  id: "op/tflite-runtime-version",
  severity: "warning",
  stage: "runtime",
  finishedOnly: true,
  summary: "A finished model runs on TensorFlow 2.19's interpreter, with or without XNNPACK.",
  why: "LiteRT has gained builtins, op versions, tensor types and kernels since then, such as arithmetic in f16. A model that uses one fails in an app with an older runtime. A few combinations of types run only because the XNNPACK delegate takes the op, or only on TFLite Micro. Turn this rule off if you know what your app ships.",
  references: ["litert:tflite/core/kernels/register.cc"],
  examples: examplePair((type) => finishedUnary("tfl.sin", type), "f16", "f32"),
  checks: forBuiltins(when((_, { targets }) => !isOnlyForMicro(targets), newerTypes, blockwiseScales, newerVersion)),
});
