import { isFoldable } from "../../analysis/folding.ts";
import { isComputation } from "../../analysis/op-classes.ts";
import { allowsSoftPlacement, compilerOf } from "../../analysis/placement.ts";
import { escapes } from "../../analysis/target-verdict.ts";
import { typeCauseOf } from "../../analysis/type-origin.ts";
import { usesOf } from "../../analysis/uses.ts";
import { dialectOf } from "../../ast/navigation.ts";
import { andList } from "../../diagnostics/wording.ts";
import type { Part } from "../../dialects/part.ts";
import { registryTypeOf } from "../../dialects/tf-registry-binding.ts";
import { lacksType } from "../../targets/support.ts";
import { matrixExample } from "../checks/target/examples.ts";
import { examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const STRING = "!tf_type.string";

const ADVICE: Readonly<Record<string, string>> = {
  [STRING]: "handle the strings outside the compiled function, and pass it numbers",
  "complex<f64>": "use complex<f32>, or compute this step on the host",
};

const INLINED_CALLS = ["tf.PartitionedCall", "tf.StatefulPartitionedCall", "tf.LegacyCall"];

/** XLA drops an assertion together with its message, which may be a constant that reaches it through inlined calls. */
function isDroppedString(part: Part): boolean {
  const { op } = part;
  if (op.name === "tf.Assert" || op.name === "tf.Const") return true;
  return INLINED_CALLS.includes(op.name) && compilerOf(op.node) !== op.node && isFoldable(part.value) === true;
}

/** An argument that is only returned meets no other op that could carry the finding. */
const isPassedThrough = ({ value }: Part): boolean =>
  value?.owner?.kind === "block" && usesOf(value).every(({ op }) => op.name === "func.return");

function isLacking(target: "xla" | "tpu", part: Part): boolean {
  const type = registryTypeOf(part.type);
  if (type === undefined || !lacksType(target, type) || (type === STRING && isDroppedString(part))) return false;
  return part.op.name !== "func.return" || isPassedThrough(part);
}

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
      message: `${op.name} uses ${type}, a type that ${target === "xla" ? "XLA" : "a TPU"} does not have`,
      label: `has element type ${type}`,

      cause: typeCauseOf(at.value),
      notes: [`${type} exists on ${andList(elsewhere)}`],
      help: ADVICE[type] ?? "use an 8-bit or 32-bit quantized type, or a plain integer",
    };
  };

const CHECKS = [usesTypesOf("xla"), usesTypesOf("tpu")];

export const xlaElementType = defineRule({
  id: "target/xla-element-type",
  severity: "error",
  stage: "target",
  targets: ["xla", "tpu"],
  summary: "On xla and tpu, compiled code may use only the element types that the backend has.",
  why: "XLA has no strings and no 16-bit qint types, and a TPU has no complex<f64> either. Any op on such a value fails to compile.",
  references: ["tensorflow:tensorflow/compiler/tf2xla/xla_op_registry.h", "tensorflow:tensorflow/core/tpu/tpu_defs.h"],
  examples: examplePair((type) => matrixExample("tf.Identity", type), STRING, "f32"),
  checks: (name) => (isComputation(name) || name === "func.return" ? CHECKS : undefined),
});
