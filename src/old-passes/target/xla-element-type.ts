import { isFoldable } from "../../analysis/folding.ts";
import { allowsSoftPlacement, compilerOf } from "../../analysis/placement.ts";
import { typeCauseOf } from "../../analysis/type-origin.ts";
import { usesOf } from "../../analysis/uses.ts";
import { dialectOf } from "../../ast/navigation.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { andList } from "../../diagnostics/wording.ts";
import { inDialect } from "../../dialects/op-names.ts";
import { registryTypeOf } from "../../dialects/tf-registry-binding.ts";
import { lacksType } from "../../targets/support.ts";
import { defineRule } from "../rule.ts";
import { oneOp } from "./examples.ts";
import { escapes, isComputation } from "./verdict.ts";

const STRING = "!tf_type.string";

const ADVICE: Readonly<Record<string, string>> = {
  [STRING]: "handle the strings outside the compiled function, and pass it numbers",
  "complex<f64>": "use complex<f32>, or compute this step on the host",
};

const INLINED_CALLS = inDialect("tf", "PartitionedCall", "StatefulPartitionedCall", "LegacyCall");

/** XLA drops an assertion together with its message, which may be a constant that reaches it through inlined calls. */
function dropsString(op: Operation, value: Value): boolean {
  if (op.name === "tf.Assert" || op.name === "tf.Const") return true;
  return INLINED_CALLS.includes(op.name) && compilerOf(op) !== op && isFoldable(value) === true;
}

function isLacking(target: "xla" | "tpu", op: Operation, value: Value): boolean {
  const type = registryTypeOf(value.type);
  if (type === undefined || !lacksType(target, type)) return false;
  return type !== STRING || !dropsString(op, value);
}

/** An argument that is only handed back meets no other op that could carry the finding. */
const isPassedThrough = (value: Value): boolean =>
  value.owner?.kind === "block" && usesOf(value).every(({ op }) => op.name === "func.return");

export const xlaElementType = defineRule({
  id: "target/xla-element-type",
  severity: "error",
  verifier: false,
  targets: ["xla", "tpu"],
  summary: "On xla and tpu, compiled code may use only the element types that the backend has.",
  why: "XLA has no strings and no 16-bit qint types, and a TPU has no complex<f64> either. Any op on such a value fails to compile.",
  examples: { failing: oneOp("tf.Identity", STRING), passing: oneOp("tf.Identity", "f32") },
  ops: (name) => isComputation(name) || name === "func.return",
  check(op, { targets, module, report }) {
    for (const target of ["xla", "tpu"] as const) {
      if (!targets.includes(target)) continue;
      const lacking = (value: Value) => isLacking(target, op, value);
      const operand = op.operands.findIndex(
        (each) => lacking(each) && (op.name !== "func.return" || isPassedThrough(each)),
      );
      const value = op.operands[operand] ?? op.results.find(lacking);
      if (!value || escapes(target, op, module)) continue;
      // The bridge may move a TensorFlow op to the host, which the rule on TPU kernels reports.
      if (target === "tpu" && dialectOf(op.name) === "tf" && allowsSoftPlacement(op, module)) continue;
      const type = registryTypeOf(value.type) ?? "";
      const elsewhere = ["cpu", "gpu", ...(lacksType("xla", type) ? [] : ["xla"])];
      return report({
        op,
        part: operand >= 0 ? { operand } : { result: value.index },
        message: `${op.name} uses ${type}, a type that ${target === "xla" ? "XLA" : "a TPU"} does not have`,
        label: `has element type ${type}`,
        cause: typeCauseOf(value),
        notes: [`${type} exists on ${andList(elsewhere)}`],
        help: ADVICE[type] ?? "use an 8-bit or 32-bit quantized type, or a plain integer",
      });
    }
  },
});
