// Says why a target does not take an op: the type to blame, the types that would do, and where the op does run.

import { choiceFor, type Verdict, verdictOn } from "../../../analysis/target-verdict.ts";
import { typeCauseOf } from "../../../analysis/type-origin.ts";
import { andList, orList } from "../../../diagnostics/wording.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import { typeAttributes } from "../../../dialects/tf-registry-binding.ts";
import { remedyOn, typeAttributeNames } from "../../../targets/choices.ts";
import { converterLists } from "../../../targets/converter-lists.ts";
import { correctionOf, outcomeOn } from "../../../targets/support.ts";
import { KERNEL_TARGETS, type KernelTarget, opRow, targetTable } from "../../../targets/target-table.ts";
import type { Finding } from "../../finding.ts";
import type { RuleContext } from "../../rule.ts";
import { nearestType, retypingAttribute } from "../registry/bound-values.ts";

/** The verdict on an op, which is counted as unchecked if it is unknown. All rules count, since any may be turned off. */
export function countedVerdict(target: KernelTarget, op: OpView, context: RuleContext): Verdict {
  const verdict = verdictOn(target, op.node, op.module);
  if (verdict === "unknown") context.uncheckedOn(target, op);
  return verdict;
}

interface TypeRefusal {
  /** The type that the target does not take. */
  readonly found: string;
  /** The types that it takes in its place, in words. */
  readonly allowed: string;
  /** Such as "operand `x`". */
  readonly holder: string;

  readonly details: Omit<Finding, "message">;
}

export function castAdvice(found: string, allowed: readonly string[], operandName: string | undefined): string {
  const nearest = nearestType(found, allowed)?.text;
  if (!nearest && found.startsWith("complex") && allowed.includes("f32")) {
    return "take the real and imaginary parts first, or the magnitude, and compute this step on them in f32";
  }
  if (!nearest) return `compute this step in ${orList(allowed)}`;
  if (!operandName) return `produce ${nearest} here, and cast the result to ${found}`;
  return `cast \`${operandName}\` and any operand of its type to ${nearest}, and the result back if need be`;
}

/** Undefined where no other type would help. */
export function typeRefusal(target: KernelTarget, op: OpView): TypeRefusal | undefined {
  const remedy = remedyOn(target, op.name, choiceFor(op.node));
  const binding = remedy && typeAttributes(op.node).get(remedy.attribute);
  const found = binding?.types[0];
  if (!remedy || !binding || found === undefined) return undefined;
  const types = found.startsWith("complex") ? remedy.types.filter((type) => type !== "!tf_type.string") : remedy.types;
  const [carrier] = binding.values;
  const at = carrier && ("operand" in carrier.part ? op.operand(carrier.part.operand) : op.result(carrier.part.result));
  const name = carrier?.argument.name;
  const isOperand = at?.place.role === "operand";
  return {
    found,
    allowed: orList(types),
    holder: at ? `${at.place.role} \`${name}\`` : `\`${remedy.attribute}\``,
    details: {
      at,
      label: `has element type ${found}`,
      cause: isOperand ? typeCauseOf(at.value) : undefined,
      help: castAdvice(found, types, isOperand ? name : undefined),
      fix: carrier && retypingAttribute(op, carrier, types),
    },
  };
}

/** Such as `tf.Cast with SrcT = f16, DstT = i4`, or only the name where the types are not to blame. */
export function nameWithTypes(op: OpView, typesMatter: boolean): string {
  const choice = choiceFor(op.node);
  const set = typeAttributeNames(op.name).flatMap((name) => (choice.has(name) ? `${name} = ${choice.get(name)}` : []));
  return typesMatter && set.length > 0 ? `${op.name} with ${set.join(", ")}` : op.name;
}

/** The other targets that take the op as it is, and the evidence against this one. */
export function targetNotes(target: KernelTarget, op: OpView): string[] {
  const choice = choiceFor(op.node);
  const elsewhere = KERNEL_TARGETS.filter((other) => other !== target && outcomeOn(other, op.name, choice) === "works");
  const isListed = target === "tflite" && !opRow(target, op.name);
  const { upstream, method } = isListed ? { ...converterLists(), method: "read" } : targetTable(target);
  return [
    elsewhere.length > 0 ? `as it is, it runs on ${andList(elsewhere)}` : "no target is known to run it as it is",
    correctionOf(target, op.name)?.reason ??
      (method === "run" ? `measured with ${upstream}` : `read from the source of ${upstream}`),
  ];
}
