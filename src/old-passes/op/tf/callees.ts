import { resolveFunction } from "../../../analysis/symbols.ts";
import { signatureOf, symbolName } from "../../../ast/navigation.ts";
import type { Operation } from "../../../ast/operation.ts";
import { elementOf, showTypes } from "../../../ast/type-queries.ts";
import { counted } from "../../../diagnostics/wording.ts";
import { callablesOf, undefinedCallee } from "../../callees.ts";
import { defineRule, type Finding } from "../../rule.ts";
import { lengthMismatch, operandList } from "../../type-lists.ts";
import { type Verifier, verifiersByOp } from "../../verifiers.ts";

const callExample = (callee: string, operands: string, types: string) =>
  `func.func private @scale(tensor<f32>) -> tensor<f32>
func.func @main(%x: tensor<f32>) {
  %0 = "tf.PartitionedCall"(${operands}) {f = @${callee}} : (${types}) -> tensor<f32>
  return
}`;

export const undefinedCalleeRule = defineRule({
  id: "op/undefined-callee",
  severity: "error",
  verifier: true,
  summary: "A function that a tf op calls must be in the module.",
  why: "TensorFlow's verifier looks up the branches, loop bodies, callees and reducers of these ops, and rejects a name that is not a function of the nearest module.",
  examples: { failing: callExample("scales", "%x", "tensor<f32>"), passing: callExample("scale", "%x", "tensor<f32>") },
  ...verifiersByOp({
    "tf.BatchFunction": undefinedCallee("f"),
    "tf.Case": undefinedCallee("branches"),
    "tf.If": undefinedCallee("then_branch", "else_branch"),
    "tf.LegacyCall": undefinedCallee("f"),
    "tf.PartitionedCall": undefinedCallee("f"),
    "tf.StatefulPartitionedCall": undefinedCallee("f"),
    "tf.TPUPartitionedCall": undefinedCallee("f"),
    "tf.While": undefinedCallee("cond", "body"),
    "tf.XlaCallModule": undefinedCallee("function_list"),
    "tf.XlaReduceWindow": undefinedCallee("computation"),
    "tf.XlaSelectAndScatter": undefinedCallee("select", "scatter"),
    "tf.XlaVariadicReduceV2": undefinedCallee("reducer"),
    "tf.XlaVariadicSort": undefinedCallee("comparator"),
    "tf_device.cluster_func": undefinedCallee("func"),
    "tf_saved_model.session_initializer": undefinedCallee("initializers"),
  }),
});

const takesOperands =
  (trailing = 0): Verifier =>
  (op) =>
    lengthMismatch(op, operandList(op, 0, op.operands.length - trailing), callablesOf(op, "f")[0]?.takes);

/** `faultOf` says what the function does wrong, if anything. */
function calleeFault(
  op: Operation,
  attribute: string,
  requirement: string,
  faultOf: (func: Operation) => string | undefined,
): Finding | undefined {
  const func = resolveFunction(op, op.attributes.get(attribute));
  const found = func && faultOf(func);
  if (!func || found === undefined) return undefined;
  const name = `@${symbolName(func)}`;
  return {
    op,
    part: { attribute },
    message: `the \`${attribute}\` function of ${op.name} must ${requirement}, but ${name} ${found}`,
    related: [{ op: func, message: found }],
    help: `make ${name} ${requirement}`,
  };
}

const takesTwo = (op: Operation, attribute: string) =>
  calleeFault(op, attribute, "take two scalars", (func) => {
    const count = signatureOf(func)?.inputs.length ?? 2;
    return count === 2 ? undefined : `takes ${counted(count, "argument")}`;
  });

const returnsBoolean = (op: Operation, attribute: string) =>
  calleeFault(op, attribute, "return one tensor<i1>", (func) => {
    const results = signatureOf(func)?.results;
    const element = results?.length === 1 && results[0] ? elementOf(results[0]) : undefined;
    const fits = element?.kind === "unknown" || (element?.kind === "integer" && element.width === 1);
    return !results || fits ? undefined : `returns ${showTypes(results)}`;
  });

const hasOneBlock = (op: Operation, attribute: string) =>
  calleeFault(op, attribute, "have a body of one block", (func) => {
    const count = func.regions[0]?.blocks.length ?? 0;
    return count === 1 ? undefined : `has ${counted(count, "block")}`;
  });

export const calleeForm = defineRule({
  id: "op/callee-form",
  severity: "error",
  verifier: true,
  summary:
    "A function that a tf op calls must take as many arguments as it is given, and have the form that the op needs.",
  why: "This is as far as TensorFlow's verifier looks at such a callee: it counts the arguments, and for some XLA ops the blocks and results. The types are left to op/callee-signature.",
  examples: {
    failing: callExample("scale", "%x, %x", "tensor<f32>, tensor<f32>"),
    passing: callExample("scale", "%x", "tensor<f32>"),
  },
  ...verifiersByOp({
    "tf.LegacyCall": takesOperands(),
    "tf.PartitionedCall": takesOperands(),
    "tf.StatefulPartitionedCall": takesOperands(),
    "tf.TPUPartitionedCall": takesOperands(1),
    "tf.XlaReduceWindow": (op) => takesTwo(op, "computation"),
    "tf.XlaSelectAndScatter": (op) => takesTwo(op, "select") ?? returnsBoolean(op, "select") ?? takesTwo(op, "scatter"),
    "tf.XlaVariadicReduceV2": (op) => hasOneBlock(op, "reducer"),
    "tf.XlaVariadicSort": (op) => hasOneBlock(op, "comparator"),
  }),
});
