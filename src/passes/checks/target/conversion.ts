// What the rules on the conversion to TFLite share.

import { CONSTANTS, isComputation } from "../../../analysis/op-classes.ts";
import { tableVerdict, type Verdict } from "../../../analysis/target-verdict.ts";
import { dialectOf } from "../../../ast/navigation.ts";
import type { Dialects } from "../../../dialects/dialects.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import { highestVersion, newerRegistry } from "../../../targets/kernel-table.ts";
import type { Finding } from "../../finding.ts";
import type { Check, RuleContext } from "../../rule.ts";
import { countedVerdict, targetNotes, typeRefusal } from "./refusal.ts";

export const KEEP_LISTS = "needs SELECT_TF_OPS, and converter._experimental_lower_tensor_list_ops = False";

export const REBUILD_IN_F32 =
  "build the model in float32, without a mixed-precision policy, load the weights, and export it again";

const isTfliteOp = (name: string, dialects: Dialects) =>
  dialectOf(name) === "tfl" && (dialects.op(name) !== undefined || highestVersion(newerRegistry(), name) !== undefined);

/** A StableHLO op of a model file is converted already. */
const unlessBuiltin =
  (check: Check): Check =>
  (op, context) =>
    op.attributes.has("tfl.builtin") ? undefined : check(op, context);

/** A rule's `checks`, for every op that must be converted. A `tfl` op is not: other rules check it against its table. */
export const forConvertedOps = (check: Check) => (name: string, dialects: Dialects) =>
  isComputation(name) && !CONSTANTS.has(name) && !isTfliteOp(name, dialects) ? unlessBuiltin(check) : undefined;

/** A Flex op runs TensorFlow's CPU kernel, so without one it converts and then fails on the device. */
export function conversionVerdict(op: OpView, context: RuleContext): Verdict {
  const verdict = countedVerdict("tflite", op, context);
  return verdict === "flex" && tableVerdict("cpu", op.node) === "fails" ? "fails" : verdict;
}

/** The finding for an op that has a builtin in other types. `prospect` says what becomes of it in its own. */
export function builtinInOtherType(op: OpView, prospect: string): Finding | undefined {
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
