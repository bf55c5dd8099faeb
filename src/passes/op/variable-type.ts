import { dataTypeOf } from "../../ast/type-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { registeredOp } from "../../dialects/tf-registry.ts";
import { registryTypeOf } from "../../dialects/tf-registry-binding.ts";
import { causeOf } from "../checks/cause.ts";
import { type BoundPart, boundParts, hasElementType, registryName } from "../checks/registry/bound-values.ts";
import { ifCastable } from "../checks/tf/cast.ts";
import { exampleOf, examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

/** The ops whose resource operands are all variables of the op's `dtype` or `T`. */
const VARIABLE_ACCESS =
  /^tf\.(?:(?:Read|Assign|AssignAdd|AssignSub)Variable(?:Op|Xla)|Resource(?:Apply|SparseApply|Gather|Scatter|StridedSlice|CountUpTo))/;

const isData = ({ argument, type }: BoundPart): boolean =>
  type !== undefined && (argument.typeAttribute === "dtype" || argument.typeAttribute === "T");

function heldType({ argument, value }: BoundPart): string | undefined {
  const handle = argument.fixedType === "!tf_type.resource" ? dataTypeOf(value) : undefined;
  const subtype = handle?.kind === "tf" && handle.subtypes.length === 1 ? handle.subtypes[0] : undefined;
  return subtype && registryTypeOf(subtype);
}

const read = (element: string) =>
  exampleOf("tf.ReadVariableOp", ["tensor<!tf_type.resource<tensor<4xf32>>>"], `tensor<4x${element}>`);

function matchesVariable(op: OpView): Finding | undefined {
  const bound = boundParts(op);
  const data = bound.find(isData);
  const handle = data && bound.find((each) => (heldType(each) ?? data.type) !== data.type);
  if (!data || !handle) return undefined;
  const [held, writes] = [heldType(handle), data.value.place.role === "operand"];
  return {
    at: data.value,
    message: `${hasElementType(data)}, but the variable in ${registryName(handle)} holds ${held}`,
    label: `expected ${held}`,
    related: [{ at: handle.value, message: `holds ${held}` }],
    notes: ["the verifier lets this through, and the kernel fails when it runs"],
    help: writes
      ? `pass a value of ${held}${ifCastable([held, data.type], ", by converting it with tf.Cast first")}`
      : `read it as ${held}${ifCastable([held, data.type], ", and then convert it with tf.Cast")}`,
    cause: causeOf(data.value),
  };
}

export const variableType = defineRule({
  id: "op/variable-type",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "A variable must be read, assigned and updated in the element type that its handle holds.",
  why: "These ops convert nothing. The verifier does not look at the handle's subtype, and the kernel then fails on the variable's real type. It is a common slip in mixed precision, where variables stay f32.",
  references: ["tensorflow:tensorflow/core/kernels/resource_variable_ops.cc"],
  examples: examplePair(read, "bf16", "f32"),
  checks: (name) => (VARIABLE_ACCESS.test(name) && registeredOp(name) ? matchesVariable : undefined),
});
