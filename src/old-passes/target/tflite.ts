import type { Operation } from "../../ast/operation.ts";
import { takesOp } from "../../targets/support.ts";
import { defineRule, type Finding } from "../rule.ts";
import { oneOp } from "./examples.ts";
import { targetNotes, typeRefusal, withItsTypes } from "./refusal.ts";
import { needsConversion, tableVerdict, verdictOn } from "./verdict.ts";

const ENABLE_FLEX = "add tf.lite.OpsSet.SELECT_TF_OPS to converter.target_spec.supported_ops";
const REBUILD_IN_F32 =
  "build the model in float32, without a mixed-precision policy, load the weights, and export it again";

/** The finding for an op that converts in other types. */
function wrongType(op: Operation, prospect: string): Finding | undefined {
  const refusal = typeRefusal("tflite", op);
  if (!refusal) return undefined;
  const { found, allowed, holder, details } = refusal;
  const mixedPrecision = (found === "f16" || found === "bf16") && /\bf32\b/.test(allowed);
  return {
    ...details,
    message: `${op.name} converts to a TFLite builtin in ${allowed}, but ${holder} is ${found}`,
    notes: [`in ${found} it ${prospect}`, ...targetNotes("tflite", op)],
    help: mixedPrecision ? REBUILD_IN_F32 : details.help,
  };
}

/** A Flex op runs TensorFlow's CPU kernel, so without one it converts and then fails on the device. */
const runsAsFlex = (op: Operation): boolean => tableVerdict("cpu", op) !== "fails";

const conversionRule = { severity: "error", verifier: false, targets: ["tflite"], ops: needsConversion } as const;

export const tfliteElementType = defineRule({
  ...conversionRule,
  id: "target/tflite-element-type",
  summary: "On tflite, an op must have an element type in which it converts to a builtin.",
  why: 'The converter does not promote f16, bf16 or f64 to f32, and a plain i8 is not a quantized type. It stops with "neither a custom op nor a flex op", as if the op itself were missing. Turn this rule off if the model may use SELECT_TF_OPS.',
  examples: { failing: oneOp("tf.Tanh", "f16"), passing: oneOp("tf.Tanh", "f32") },
  check(op, { module, report, uncheckedOn }) {
    const verdict = verdictOn("tflite", op, module);
    if (verdict === "unknown") uncheckedOn("tflite", op);
    if (verdict !== "flex" || !runsAsFlex(op)) return;
    const finding = wrongType(op, "needs SELECT_TF_OPS");
    if (finding) report(finding);
  },
});

export const tfliteSelectOps = defineRule({
  ...conversionRule,
  id: "target/tflite-select-ops",
  summary: "On tflite, an op should have a builtin, so that it does not need SELECT_TF_OPS.",
  why: "By default the converter refuses an op that has no builtin. With SELECT_TF_OPS it becomes a Flex op, which needs TensorFlow's kernels in the app and is not delegated to an accelerator. Turn this rule off if that is acceptable.",
  examples: { failing: oneOp("tf.Erf", "f32"), passing: oneOp("tf.Tanh", "f32") },
  check(op, { module, report }) {
    if (verdictOn("tflite", op, module) !== "flex" || !runsAsFlex(op) || typeRefusal("tflite", op)) return;
    const types = takesOp("tflite", op.name) ? withItsTypes(op) : "";
    const onlyWeights = tableVerdict("tflite", op) === "constant-weights";
    report({
      op,
      message: `${op.name}${types} has no TFLite builtin${onlyWeights ? " unless its other operands are constants" : ""}, and needs SELECT_TF_OPS`,
      notes: targetNotes("tflite", op),
      help: `express it with ops that have a builtin, or ${ENABLE_FLEX}`,
    });
  },
});

export const tfliteUnsupported = defineRule({
  ...conversionRule,
  id: "target/tflite-unsupported",
  summary: "On tflite, an op must have a builtin or run as a Flex op.",
  why: "SELECT_TF_OPS covers only the ops on the converter's list, in the types that have a CPU kernel. Any other op is impossible without a custom kernel.",
  examples: { failing: oneOp("tf.MatrixSquareRoot", "f32"), passing: oneOp("tf.Sqrt", "f32") },
  check(op, { module, report }) {
    const verdict = verdictOn("tflite", op, module);
    if (verdict !== "fails" && (verdict !== "flex" || runsAsFlex(op))) return;
    const types = verdict === "flex" || takesOp("tflite", op.name) ? withItsTypes(op) : "";
    report(
      wrongType(op, "is impossible, even with SELECT_TF_OPS") ?? {
        op,
        message: `${op.name}${types} is impossible on TFLite: it has no builtin, and SELECT_TF_OPS does not cover it`,
        notes: targetNotes("tflite", op),
        help: "express it with other ops, or write a custom kernel and set converter.allow_custom_ops",
      },
    );
  },
});
