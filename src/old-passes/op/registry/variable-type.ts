import { typeCauseOf } from "../../../analysis/type-origin.ts";
import { dataTypeOf } from "../../../ast/type-queries.ts";
import { registeredOp } from "../../../dialects/tf-registry.ts";
import { type BoundValue, boundValues, registryTypeOf } from "../../../dialects/tf-registry-binding.ts";
import { exampleOf, examplePair } from "../../example.ts";
import { defineRule } from "../../rule.ts";
import { describeBound } from "./describe.ts";

/** The ops whose resource operands are all variables of the op's `dtype` or `T`. */
const VARIABLE_ACCESS =
  /^tf\.(?:(?:Read|Assign|AssignAdd|AssignSub)Variable(?:Op|Xla)|Resource(?:Apply|SparseApply|Gather|Scatter|StridedSlice|CountUpTo))/;

const isData = ({ argument, type }: BoundValue): boolean =>
  type !== undefined && (argument.typeAttribute === "dtype" || argument.typeAttribute === "T");

function heldType({ argument, value }: BoundValue): string | undefined {
  const handle = argument.fixedType === "!tf_type.resource" ? dataTypeOf(value) : undefined;
  const subtype = handle?.kind === "tf" && handle.subtypes.length === 1 ? handle.subtypes[0] : undefined;
  return subtype && registryTypeOf(subtype);
}

const read = (element: string) =>
  exampleOf("tf.ReadVariableOp", ["tensor<!tf_type.resource<tensor<4xf32>>>"], `tensor<4x${element}>`);

export const variableType = defineRule({
  id: "op/variable-type",
  severity: "error",
  verifier: false,
  runtime: true,
  local: true,
  summary: "A variable must be read, assigned and updated in the element type that its handle holds.",
  why: "These ops convert nothing. The verifier does not look at the handle's subtype, and the kernel then fails on the variable's real type. It is a common slip in mixed precision, where variables stay f32.",
  examples: examplePair(read, "bf16", "f32"),
  ops: (name) => VARIABLE_ACCESS.test(name) && registeredOp(name) !== undefined,
  check(op, { report }) {
    const bound = boundValues(op);
    const data = bound.find(isData);
    const handle = data && bound.find((each) => (heldType(each) ?? data.type) !== data.type);
    if (!data || !handle) return;
    const [held, writes] = [heldType(handle), "operand" in data.part];
    report({
      op,
      part: data.part,
      message: `${describeBound(data)} of ${op.name} has element type ${data.type}, but the variable in ${describeBound(handle)} holds ${held}`,
      label: `expected ${held}`,
      related: [{ op, part: handle.part, message: `holds ${held}` }],
      notes: ["the verifier lets this through, and the kernel fails when it runs"],
      help: writes
        ? `convert the value to ${held} with tf.Cast first`
        : `read it as ${held}, and then convert it with tf.Cast`,
      cause: writes ? typeCauseOf(data.value) : undefined,
    });
  },
});
