// What the rules share that judge a tf op by the builtins that it becomes.
import { isFoldableWhenFrozen } from "../../../analysis/folding.ts";
import { COPIES } from "../../../analysis/op-classes.ts";
import { castsToSameType, isUnused } from "../../../analysis/optimized-away.ts";
import { isHousekeeping } from "../../../analysis/placement.ts";
import { escapes, tableVerdict } from "../../../analysis/target-verdict.ts";
import { dialectOf } from "../../../ast/navigation.ts";
import type { Operation } from "../../../ast/operation.ts";
import type { Dialects } from "../../../dialects/dialects.ts";
import { inDialect } from "../../../dialects/op-names.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { DeviceTarget } from "../../../targets/device-support.ts";
import { loweringOf } from "../../../targets/lowerings.ts";
import type { Finding } from "../../finding.ts";
import type { Check } from "../../rule.ts";
import { forConvertedOps } from "./conversion.ts";

/** Calls are inlined, and a variable is judged where it is written. */
const STRUCTURE = new Set(
  inDialect("tf", "NoOp", "VarHandleOp", "PartitionedCall", "StatefulPartitionedCall", "Yield"),
);

/** Whether the converter removes or folds the op, so that no device ever sees it. */
const leavesNoOperator = (op: Operation): boolean =>
  STRUCTURE.has(op.name) ||
  COPIES.has(op.name) ||
  castsToSameType(op) ||
  isFoldableWhenFrozen(op.results[0]) === true ||
  isHousekeeping(op) ||
  isUnused(op);

interface Device {
  readonly target: DeviceTarget;
  /** Whether the device cannot run the builtin, as a part of this op. */
  lacks(builtin: string, op: OpView): boolean;
  /** By builtin, where the converter may choose another than it did for the op alone. */
  readonly mayLowerOtherwise: Readonly<Record<string, (op: OpView) => boolean>>;
  refusal(op: OpView, lacking: readonly [string, ...string[]]): Finding;
}

/** A rule's `checks`. An op is counted as unchecked where its builtins are not known, or may turn out otherwise. */
export function onLowerings({ target, lacks, mayLowerOtherwise, refusal }: Device) {
  const check: Check = (op, context) => {
    const lacking = loweringOf(op.name)?.filter((builtin) => lacks(builtin, op));
    if (lacking?.length === 0 || leavesNoOperator(op.node)) return undefined;
    const [first, ...others] = lacking ?? [];
    if (first && tableVerdict("tflite", op.node) !== "works") return undefined;
    if (!first || escapes("tflite", op.node, op.module) || lacking?.every((each) => mayLowerOtherwise[each]?.(op))) {
      context.uncheckedOn(target, op);
      return undefined;
    }
    return refusal(op, [first, ...others]);
  };
  return (name: string, dialects: Dialects) =>
    dialectOf(name) === "tf" ? forConvertedOps(check)(name, dialects) : undefined;
}

export const hasConstantOperand = ({ operands }: OpView): boolean =>
  operands.some(({ value }) => isFoldableWhenFrozen(value));
