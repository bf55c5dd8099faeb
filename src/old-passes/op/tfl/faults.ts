// Each of TFLite's hand-written verifiers gives its op's first fault, and the fault's kind picks the rule.

import type { Shape } from "../../../ast/types.ts";
import { counted } from "../../../diagnostics/wording.ts";
import { firstFault } from "../../first-fault.ts";
import type { Finding } from "../../rule.ts";
import type { OpView, Tensor } from "../op-view.ts";
import { resultShapeFault } from "../tensor-faults.ts";

export type FaultKind =
  "count" | "axis" | "operand-shape" | "operand-value" | "result-shape" | "element-type" | "region";

export interface Fault {
  readonly kind: FaultKind;
  readonly finding: Finding;
}

export type Verifier = (view: OpView) => Fault | undefined;

export const ofKind = (kind: FaultKind, finding: Finding | undefined): Fault | undefined =>
  finding && { kind, finding };

export const operandFault = (operand: Tensor, requirement: string, help: string): Fault => ({
  kind: "operand-shape",
  finding: operand.fault(requirement, help),
});

export function rankFault(operand: Tensor, rank: number): Fault | undefined {
  if ((operand.rank ?? rank) === rank) return undefined;
  return operandFault(operand, `must have rank ${rank}`, `reshape it to rank ${rank}`);
}

/** An operand that lists one number for each axis of another tensor. */
export function perAxisFault(list: Tensor, tensor: Tensor): Fault | undefined {
  const { rank } = tensor;
  if (rank === undefined || (list.count ?? rank) === rank) return undefined;
  return operandFault(
    list,
    `must have one item for each axis of ${tensor.label} (${rank})`,
    `give it the shape [${rank}]`,
  );
}

/** The first result whose shape is not the expected one. */
export const resultsFault = (view: OpView, expected: (result: number) => Shape | undefined): Fault | undefined =>
  ofKind(
    "result-shape",
    firstFault(view.each("result"), (result, at) => resultShapeFault(result, expected(at))),
  );

export const resultFault = (result: Tensor, expected: Shape | undefined): Fault | undefined =>
  ofKind("result-shape", resultShapeFault(result, expected));

/** `source` names the attribute or the constant operand that holds the axes. */
export function axisFault(view: OpView, source: string, axes: readonly number[], rank: number): Fault | undefined {
  const stray = axes.find((axis) => axis < -rank || axis >= rank);
  if (stray === undefined) return undefined;
  const requirement = `must name an axis of a tensor of rank ${rank}`;
  const help = rank === 0 ? "give the op a tensor of rank 1 or more" : `use an axis from ${-rank} to ${rank - 1}`;
  return ofKind("axis", view.faultIn(source, requirement, help, `${axes.length === 1 ? "is" : "holds"} ${stray}`));
}

/** An attribute that repeats the number of operands or results. */
export function countFault(view: OpView, attribute: string, of: "operands" | "results"): Fault | undefined {
  const [stated, actual] = [view.integer(attribute), view.op[of].length];
  if (stated === undefined || stated === actual) return undefined;
  const help = `set ${attribute} to ${actual}, or give the op ${counted(stated, of.slice(0, -1))}`;
  return ofKind(
    "count",
    view.attributeFault(attribute, `must be the number of ${of}, ${actual}`, help, `is ${stated}`),
  );
}
