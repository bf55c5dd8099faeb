import { signatureOf, symbolName } from "../../ast/navigation.ts";
import type { Operation } from "../../ast/operation.ts";
import { elementOf, showTypes } from "../../ast/type-queries.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { callablesOf, calleeOf } from "../checks/callees.ts";
import { forOps } from "../checks/combine.ts";
import { PLAIN_CALLS, TF_VERIFIERS } from "../checks/tf/ops.ts";
import { lengthMismatch, operandList } from "../checks/type-lists.ts";
import { exampleOf, examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const takesOperands = (op: OpView, end?: number) =>
  lengthMismatch(op, operandList(op, 0, end), callablesOf(op, "f")[0]?.takes);

/** `problemOf` says what the function does instead, if it does not meet the requirement. */
function calleeMust(
  op: OpView,
  attribute: string,
  requirement: string,
  problemOf: (func: Operation) => string | undefined,
): Finding | undefined {
  const func = calleeOf(op, attribute);
  const problem = func && problemOf(func);
  if (!func || !problem) return undefined;
  const name = `@${symbolName(func)}`;
  return {
    at: op.attribute(attribute),
    message: `the \`${attribute}\` function of ${op.name} must ${requirement}, but ${name} ${problem}`,
    related: [{ at: func, message: problem }],
    help: `make ${name} ${requirement}`,
  };
}

const takesTwo = (op: OpView, attribute: string) =>
  calleeMust(op, attribute, "take two scalars", (func) => {
    const count = signatureOf(func)?.inputs.length ?? 2;
    return count === 2 ? undefined : `takes ${counted(count, "argument")}`;
  });

const returnsBoolean = (op: OpView, attribute: string) =>
  calleeMust(op, attribute, "return one tensor<i1>", (func) => {
    const results = signatureOf(func)?.results;
    const element = results?.length === 1 && results[0] ? elementOf(results[0]) : undefined;
    const fits = element?.kind === "unknown" || (element?.kind === "integer" && element.width === 1);
    return !results || fits ? undefined : `returns ${showTypes(results)}`;
  });

const hasOneBlock = (op: OpView, attribute: string) =>
  calleeMust(op, attribute, "have a body of one block", (func) => {
    const count = func.regions[0]?.blocks.length ?? 0;
    return count === 1 ? undefined : `has ${counted(count, "block")}`;
  });

const calling = (parameters: string) => `func.func private @scale(${parameters}) -> tensor<f32>
${exampleOf("tf.PartitionedCall", ["tensor<f32>"], "tensor<f32>", "f = @scale")}`;

export const calleeForm = defineRule({
  id: "op/callee-form",
  severity: "error",
  stage: "verifier",
  summary:
    "A function that a tf op calls must take as many arguments as it is given, and have the form that the op needs.",
  why: "TensorFlow's verifier counts the arguments of such a callee, and for some XLA ops its blocks and results. It does not compare the types: op/callee-signature does.",
  references: TF_VERIFIERS,
  examples: examplePair(calling, "tensor<f32>, tensor<f32>", "tensor<f32>"),
  checks: {
    ...forOps(PLAIN_CALLS, (op) => takesOperands(op)),
    // The last operand is the device ordinal.
    "tf.TPUPartitionedCall": (op) => takesOperands(op, -1),
    "tf.XlaReduceWindow": (op) => takesTwo(op, "computation"),
    "tf.XlaSelectAndScatter": (op) => takesTwo(op, "select") ?? returnsBoolean(op, "select") ?? takesTwo(op, "scatter"),
    "tf.XlaVariadicReduceV2": (op) => hasOneBlock(op, "reducer"),
    "tf.XlaVariadicSort": (op) => hasOneBlock(op, "comparator"),
  },
});
