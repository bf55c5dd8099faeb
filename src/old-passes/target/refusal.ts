// Puts into words why a target does not take an op: the type to blame, the types that would do, and where it does run.

import { typeCauseOf } from "../../analysis/type-origin.ts";
import type { Operation } from "../../ast/operation.ts";
import { andList, orList } from "../../diagnostics/wording.ts";
import { type BoundValue, typeAttributes } from "../../dialects/tf-registry-binding.ts";
import { remedyOn, typeAttributeNames } from "../../targets/choices.ts";
import { correctionOf, outcomeOn } from "../../targets/support.ts";
import { KERNEL_TARGETS, type KernelTarget, targetTable } from "../../targets/target-table.ts";
import type { Finding, Place } from "../rule.ts";
import { choiceFor } from "./verdict.ts";

export interface TypeRefusal {
  /** The type that the target does not take. */
  readonly found: string;
  /** The types that it takes in its place, in words. */
  readonly allowed: string;
  /** Such as "operand `x`". */
  readonly holder: string;
  readonly details: Place & Pick<Finding, "label" | "cause" | "help">;
}

/** The usual replacement for a type, among those that would do. */
function nearestType(found: string, allowed: readonly string[]): string | undefined {
  const integer = /^u?i\d/.test(found);
  const wanted = found.startsWith("complex") ? ["complex<f32>"] : integer ? ["i32", "i64", "f32"] : ["f32", "f64"];
  return wanted.find((type) => allowed.includes(type));
}

function castAdvice(found: string, allowed: readonly string[], carrier: BoundValue | undefined): string {
  const nearest = nearestType(found, allowed);
  if (!nearest) return `compute this step in ${orList(allowed)}`;
  if (!carrier || "result" in carrier.part) return `produce ${nearest} here, and cast the result to ${found}`;
  return `cast \`${carrier.argument.name}\` and any operand of its type to ${nearest}, and the result back if need be`;
}

/** Undefined where no other type would help. */
export function typeRefusal(target: KernelTarget, op: Operation): TypeRefusal | undefined {
  const remedy = remedyOn(target, op.name, choiceFor(op));
  const binding = remedy && typeAttributes(op).get(remedy.attribute);
  const found = binding?.types[0];
  if (!remedy || !binding || found === undefined) return undefined;
  const [carrier] = binding.values;
  const fromOperand = carrier !== undefined && "operand" in carrier.part;
  return {
    found,
    allowed: orList(remedy.types),
    holder: carrier ? `${fromOperand ? "operand" : "result"} \`${carrier.argument.name}\`` : `\`${remedy.attribute}\``,
    details: {
      op,
      part: carrier?.part,
      label: `has element type ${found}`,
      cause: fromOperand ? typeCauseOf(carrier.value) : undefined,
      help: castAdvice(found, remedy.types, carrier),
    },
  };
}

/** Such as ` with T = f16`; empty for an op without type attributes. */
export function withItsTypes(op: Operation): string {
  const choice = choiceFor(op);
  const set = typeAttributeNames(op.name).flatMap((name) => (choice.has(name) ? `${name} = ${choice.get(name)}` : []));
  return set.length > 0 ? ` with ${set.join(", ")}` : "";
}

/** The other targets that take the op as it is, and the evidence against this one. */
export function targetNotes(target: KernelTarget, op: Operation): string[] {
  const choice = choiceFor(op);
  const elsewhere = KERNEL_TARGETS.filter((other) => other !== target && outcomeOn(other, op.name, choice) === "works");
  const { upstream, method } = targetTable(target);
  return [
    elsewhere.length > 0 ? `as it is, it runs on ${andList(elsewhere)}` : "no target is known to run it as it is",
    correctionOf(target, op.name)?.reason ??
      (method === "run" ? `measured with ${upstream}` : `read from the source of ${upstream}`),
  ];
}
