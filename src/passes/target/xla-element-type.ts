import { referrersOf } from "../../analysis/calls.ts";
import { isFoldable } from "../../analysis/folding.ts";
import { isComputation } from "../../analysis/op-classes.ts";
import { allowsSoftPlacement, compilerOf, isCompiled } from "../../analysis/placement.ts";
import { escapes } from "../../analysis/target-verdict.ts";
import { typeCauseOf } from "../../analysis/type-origin.ts";
import { usesOf } from "../../analysis/uses.ts";
import { asString } from "../../ast/attribute-queries.ts";
import { dialectOf, symbolName } from "../../ast/navigation.ts";
import type { Operation } from "../../ast/operation.ts";
import { andList } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { registryTypeOf } from "../../dialects/tf-registry-binding.ts";
import { lacksType } from "../../targets/support.ts";
import { matrixExample } from "../checks/target/examples.ts";
import { PLAIN_CALLS } from "../checks/tf/ops.ts";
import { examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const STRING = "!tf_type.string";

const ADVICE: Readonly<Record<string, string>> = {
  [STRING]: "handle the strings outside the compiled function, and pass it numbers",
  "complex<f64>": "use complex<f32>, or compute this step on the host",
};

/** XLA drops an assertion together with its message, which may be a constant that reaches it through inlined calls. */
function isDroppedString(part: Part): boolean {
  const { op } = part;
  if (op.name === "tf.Assert" || op.name === "tf.Const") return true;
  return PLAIN_CALLS.includes(op.name) && compilerOf(op.node) !== op.node && isFoldable(part.value) === true;
}

/** An argument that is only returned meets no other op that could carry the finding. */
const isPassedThrough = ({ value }: Part): boolean =>
  value?.owner?.kind === "block" && usesOf(value).every(({ op }) => op.name === "func.return");

function isLacking(target: "xla" | "tpu", part: Part): boolean {
  const type = registryTypeOf(part.type);
  if (type === undefined || !lacksType(target, type) || (type === STRING && isDroppedString(part))) return false;
  return part.op.name !== "func.return" || isPassedThrough(part);
}

const lacking = (target: "xla" | "tpu", type: string): string =>
  `${type}, a type that ${target === "xla" ? "XLA" : "a TPU"} does not have`;

const usesTypesOf =
  (target: "xla" | "tpu"): Check =>
  (op, { targets }) => {
    const at = targets.includes(target) && [...op.operands, ...op.results].find((part) => isLacking(target, part));
    if (!at || escapes(target, op.node, op.module)) return undefined;
    // The bridge may move a TensorFlow op to the host, which target/tpu-kernel reports.
    if (target === "tpu" && dialectOf(op.name) === "tf" && allowsSoftPlacement(op.node, op.module)) return undefined;
    const type = registryTypeOf(at.type) ?? "";
    const elsewhere = ["cpu", "gpu", ...(lacksType("xla", type) ? [] : ["xla"])];
    return {
      at,
      message: `${op.name} uses ${lacking(target, type)}`,
      label: `has element type ${type}`,
      cause: typeCauseOf(at.value),
      notes: [`${type} exists on ${andList(elsewhere)}`],
      help: ADVICE[type] ?? "use an 8-bit or 32-bit quantized type, or a plain integer",
    };
  };

/** A private function that the module does not mark as compiled is inlined into its callers, or dropped. */
const isOnlyCalled = (func: Operation): boolean =>
  compilerOf(func) === undefined
    ? asString(func.attributes.get("sym_visibility")) === "private" || referrersOf(func).length > 0
    : referrersOf(func).some(({ name }) => name === "func.call");

/** Whether the function is where compiled code begins, and no call with the same types is reported in its place. */
const isCompiledEntry = ({ node, module }: OpView): boolean =>
  isCompiled(node, module) && !referrersOf(node).some(({ name }) => isComputation(name)) && !isOnlyCalled(node);

/** XLA must take an argument even if nothing computes with it. Where something does, that op has the finding. */
const takesTypesOf =
  (target: "xla" | "tpu"): Check =>
  (func, { targets }) => {
    if (!targets.includes(target)) return undefined;
    const isReportedOn = (user: OpView) =>
      !escapes(target, user.node, func.module) && user.operands.some((part) => isLacking(target, part));
    const argument = func.region().args?.find(({ type, value }) => {
      const element = registryTypeOf(type);
      if (!value || element === undefined || !lacksType(target, element)) return false;
      return !usesOf(value).some(({ op }) => isReportedOn(func.viewOf(op)));
    });
    if (!argument?.value || !isCompiledEntry(func)) return undefined;
    if (target === "tpu" && allowsSoftPlacement(func.node, func.module)) return undefined;
    const type = registryTypeOf(argument.type) ?? "";
    return {
      at: argument.value,
      message: `argument ${argument.value.name} of @${symbolName(func.node)} has ${lacking(target, type)}`,
      notes: ["the compiler refuses such an argument even if nothing reads it"],
      help: "leave it out of the compiled function's arguments",
    };
  };

const OP_CHECKS = [usesTypesOf("xla"), usesTypesOf("tpu")];
const SIGNATURE_CHECKS = [takesTypesOf("xla"), takesTypesOf("tpu")];

export const xlaElementType = defineRule({
  id: "target/xla-element-type",
  severity: "error",
  stage: "target",
  targets: ["xla", "tpu"],
  summary: "On xla and tpu, compiled code may use only the element types that the backend has.",
  why: "XLA has no strings and no 16-bit qint types, and a TPU has no complex<f64> either. Any op on such a value fails to compile, and so does a function that takes one.",
  references: ["tensorflow:tensorflow/compiler/tf2xla/xla_op_registry.h", "tensorflow:tensorflow/core/tpu/tpu_defs.h"],
  examples: examplePair((type) => matrixExample("tf.Identity", type), STRING, "f32"),
  checks: (name) => {
    if (name === "func.func") return SIGNATURE_CHECKS;
    return isComputation(name) || name === "func.return" ? OP_CHECKS : undefined;
  },
});
