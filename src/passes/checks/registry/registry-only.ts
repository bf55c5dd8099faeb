// Ops that TensorFlow can run but its MLIR dialect does not define. Only the registry says what they take.
import { didYouMean } from "../../../diagnostics/suggest.ts";
import { orList } from "../../../diagnostics/wording.ts";
import type { Dialects } from "../../../dialects/dialects.ts";
import { registeredOp } from "../../../dialects/tf-registry.ts";
import type { Check } from "../../rule.ts";
import { causeOf } from "../cause.ts";
import { firstFinding } from "../combine.ts";
import { groupOf, type RuleGroup } from "../group.ts";
import { tfCastConverts } from "../tf/cast.ts";
import { boundParts, hasElementType, retypingAttribute } from "./bound-values.ts";

/** A rule's `checks` for those ops of one group. */
export const forRegistryOnlyOps = (group: RuleGroup, check: Check) => (name: string, dialects: Dialects) =>
  !dialects.op(name) && registeredOp(name) && groupOf(name) === group ? check : undefined;

const notes = ["the verifier does not know this op; TensorFlow refuses the node when it builds the graph"];

export const registeredElementTypes: Check = (op) =>
  firstFinding(boundParts(op), (bound) => {
    const { argument, value, type } = bound;
    const { fixedType, typeAttribute = "" } = argument;
    const allowed = fixedType ? [fixedType] : registeredOp(op.name)?.attributes.get(typeAttribute)?.allowed;
    if (!allowed || type === undefined || allowed.includes(type)) return undefined;
    const choice = allowed.length === 1 ? allowed[0] : "one of these";
    const isCastable = allowed.some((each) => tfCastConverts(type, each));
    return {
      at: value,
      message: `${hasElementType(bound)}, but must have ${orList(allowed)}`,
      label: `has element type ${type}`,
      notes,
      help: value.place.role === "operand" && isCastable ? `convert it to ${choice} with tf.Cast` : `make it ${choice}`,
      cause: causeOf(value),
      fix: retypingAttribute(op, bound, allowed),
    };
  });

export const registeredStrings: Check = (op) =>
  firstFinding(op.attributes, ([name, written]) => {
    const { kind, allowed } = registeredOp(op.name)?.attributes.get(name) ?? {};
    if (kind !== "string" || !allowed || written.kind !== "string" || allowed.includes(written.value)) return undefined;
    return {
      at: op.attribute(name),
      message: `attribute \`${name}\` of ${op.name} is "${written.value}", but must be ${orList(allowed.map((each) => `"${each}"`))}`,
      notes,
      help: `use one of these, in this spelling${didYouMean(written.value, allowed)}`,
    };
  });
