import { counted } from "../../diagnostics/wording.ts";
import type { Part } from "../../dialects/part.ts";
import { forOps } from "../checks/combine.ts";
import { unmet } from "../checks/requirement.ts";
import { TF_VERIFIERS } from "../checks/tf/ops.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

function hasSubtypes(part: Part, least: 0 | 1) {
  const handle = part.element;
  if (handle?.kind !== "tf" || (handle.subtypes.length >= least && handle.subtypes.length <= 1)) return undefined;
  const requirement = `must have ${least ? "exactly" : "at most"} one subtype`;
  const help = `say what it holds, as in !tf_type.${handle.name}<tensor<*xf32>>`;
  return unmet(part, requirement, help, `has ${counted(handle.subtypes.length, "subtype")}`);
}

const variable = (subtype: string) =>
  exampleOf("tf.VarHandleOp", [], `tensor<!tf_type.resource${subtype}>`, 'container = "", shared_name = "w"');

export const handleSubtype = defineRule({
  id: "op/handle-subtype",
  severity: "error",
  stage: "verifier",
  summary: "An op that makes a variable or a tensor list must say, in its result's type, what it holds.",
  why: "The op's `dtype` and `shape` are derived from the one subtype of the handle, so TensorFlow's verifier rejects a handle with none or with several.",
  references: TF_VERIFIERS,
  examples: examplePair(variable, "", "<tensor<4xf32>>"),
  checks: {
    ...forOps(["tf.EmptyTensorList", "tf.TensorListReserve", "tf.VarHandleOp"], (op) => hasSubtypes(op.result(), 1)),
    "tf.VariableShape": (op) => hasSubtypes(op.operand(0), 0),
  },
});
