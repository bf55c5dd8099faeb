import { typeCauseOf } from "../../../analysis/type-origin.ts";
import { orList } from "../../../diagnostics/wording.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import { caseOf, casesOf, decidingValues, hloEvidence, hloOutcomeOn, rowNameOf } from "../../../targets/hlo-support.ts";
import type { KernelTarget } from "../../../targets/target-table.ts";
import type { Finding } from "../../finding.ts";
import { converting, valuesHolding } from "../fixes.ts";
import { nearestType } from "../registry/bound-values.ts";
import { castAdvice } from "./refusal.ts";

/** Says why XLA does not run a StableHLO or chlo op on a target, and in which types it would. */
export function hloRefusal(target: KernelTarget, op: OpView): Finding {
  const [row, found] = [rowNameOf(op), caseOf(op)];
  const subject = row.startsWith("@") ? `${op.name} ${row}` : op.name;
  const notes = [hloEvidence(target, row)];
  const working = casesOf(row, "works").filter((types) => hloOutcomeOn(target, row, types) === "works");
  if (working.length === 0) {
    const help = `lower the program for ${target}: with jax.export, name that platform in \`platforms\``;
    return { message: `${subject} does not exist on ${target}`, notes, help };
  }
  const [at, ...others] = decidingValues(op);
  if (others.length > 0) {
    const types = found.split(",");
    const message = `${subject} from ${types.slice(0, -1).join(" and ")} to ${types.at(-1)} does not run on ${target}`;
    return { message, notes, help: "convert to a wider type, such as f32, first" };
  }
  const nearest = nearestType(found, working);
  return {
    at,
    message: `${subject} does not run on ${target} in ${found}; it does in ${orList(working)}`,
    label: `has element type ${found}`,
    cause: typeCauseOf(at?.value),
    notes,
    help: castAdvice(found, working, at?.place.role === "operand" ? at.value?.name : undefined),
    fix: at?.element && nearest && converting(valuesHolding(op, at.element), nearest),
  };
}
