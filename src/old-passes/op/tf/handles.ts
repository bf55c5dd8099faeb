import { elementOf } from "../../../ast/type-queries.ts";
import { counted } from "../../../diagnostics/wording.ts";
import { partAt, type Side, valuesOf } from "../../../dialects/bind.ts";
import { exampleOf } from "../../example.ts";
import { defineRule } from "../../rule.ts";
import { type Verifier, verifiersByOp } from "../../verifiers.ts";

const hasSubtypes =
  (side: Side, least: number): Verifier =>
  (op) => {
    const type = valuesOf(op, side)[0]?.type;
    const handle = type && elementOf(type);
    if (handle?.kind !== "tf" || (handle.subtypes.length >= least && handle.subtypes.length <= 1)) return undefined;
    const found = `has ${counted(handle.subtypes.length, "subtype")}`;
    return {
      op,
      part: partAt(side, 0),
      message: `the ${handle.name} ${side} of ${op.name} must have ${least ? "exactly" : "at most"} one subtype, but ${found}`,
      label: found,
      help: `say what it holds, as in !tf_type.${handle.name}<tensor<*xf32>>`,
    };
  };

const handleExample = (subtype: string) =>
  exampleOf("tf.VarHandleOp", [], `tensor<!tf_type.resource${subtype}>`, 'container = "", shared_name = "w"');

export const handleSubtype = defineRule({
  id: "op/handle-subtype",
  severity: "error",
  verifier: true,
  local: true,
  summary: "An op that makes a variable or a tensor list must say, in its result's type, what it holds.",
  why: "The op's `dtype` and `shape` are derived from the one subtype of the handle, so TensorFlow's verifier rejects a handle with none or with several.",
  examples: { failing: handleExample(""), passing: handleExample("<tensor<4xf32>>") },
  ...verifiersByOp({
    "tf.EmptyTensorList": hasSubtypes("result", 1),
    "tf.TensorListReserve": hasSubtypes("result", 1),
    "tf.VarHandleOp": hasSubtypes("result", 1),
    "tf.VariableShape": hasSubtypes("operand", 0),
  }),
});
