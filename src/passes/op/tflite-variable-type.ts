import { isRetyped } from "../../analysis/tflite-kernel.ts";
import { tensorTypeOf } from "../../analysis/tflite-slots.ts";
import { asString } from "../../ast/attribute-queries.ts";
import { definingOp, enclosing } from "../../ast/navigation.ts";
import type { Module, Operation } from "../../ast/operation.ts";
import { groupBy } from "../../collections/group-by.ts";
import { memoize } from "../../collections/memoize.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { examplePair, inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

/** The name of the variable that an op reads or assigns. Undefined where its handle is passed in. */
const variableOf = ({ operands }: Operation) => asString(definingOp(operands[0])?.attributes.get("shared_name"));

const functionOf = (op: Operation) => enclosing(op, "func.func");

/** For each variable, the first assignment of each type in each function. Undefined where one may be to any variable. */
const firstAssignments = memoize(({ ops }: Module) => {
  const assignments = ops.filter(({ name }) => name === "tfl.assign_variable");
  if (!assignments.every(variableOf)) return undefined;
  const keyOf = (op: Operation) => `${functionOf(op)?.start} ${tensorTypeOf(op.operands[1])} ${variableOf(op)}`;
  return groupBy(
    [...groupBy(assignments, keyOf).values()].flatMap((alike) => alike.slice(0, 1)),
    variableOf,
  );
});

/** Ops that may run another subgraph, which could assign any variable. */
const RUNS_SUBGRAPH = /^(tfl\.(while|if|call_once)|func\.call|stablehlo\.(while|case|composite))$/;

/** For each read, the assignment to its variable that comes last before it in its block. */
const latestAssignments = memoize(({ ops }: Module) => {
  const latest = new Map<Operation, Operation | undefined>();
  let assigned = new Map<string | undefined, Operation>();
  for (const op of ops) {
    if (op.name === "func.func" || op.name === "tfl.yield" || RUNS_SUBGRAPH.test(op.name)) assigned = new Map();
    else if (op.name === "tfl.assign_variable") assigned.set(variableOf(op), op);
    else if (op.name === "tfl.read_variable") latest.set(op, assigned.get(variableOf(op)));
  }
  return latest;
});

function readsAssignedType(op: OpView) {
  const { node } = op;
  const [name, type] = [variableOf(node), tensorTypeOf(op.result())];
  const mayComeFirst = (each: Operation) => each.start < node.start || functionOf(each) !== functionOf(node);
  const earlier = (name && firstAssignments(op.module)?.get(name)?.filter(mayComeFirst)) || [];
  const latest = earlier.length > 0 ? latestAssignments(op.module).get(node) : undefined;
  const sources = latest && functionOf(latest) === functionOf(node) ? [latest] : earlier;
  const [assigned, ...others] = new Set(sources.map(({ operands }) => tensorTypeOf(operands[1])));
  if (!type || !assigned || others.length > 0 || assigned === type) return undefined;
  if (sources.some((each) => isRetyped(op.viewOf(each).operand(1)))) return undefined;
  return {
    at: op.result(),
    message: `${op.name} reads the variable "${name}" as ${type}, but by then it is only assigned ${assigned}`,
    notes: ["the TFLite interpreter fails when it is invoked"],
    help: "give the variable one type in its initializer and wherever it is used",
  };
}

const HANDLE = "tensor<!tf_type.resource>";
const reading = (element: string) =>
  inFunction(
    "%x: tensor<2xf32>",
    `%v = "tfl.var_handle"() {container = "", shared_name = "state"} : () -> ${HANDLE}`,
    `"tfl.assign_variable"(%v, %x) : (${HANDLE}, tensor<2xf32>) -> ()`,
    `%0 = "tfl.read_variable"(%v) : (${HANDLE}) -> tensor<2x${element}>`,
  );

export const tfliteVariableType = defineRule({
  id: "op/tflite-variable-type",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "A TFLite variable is read in the type in which it is assigned.",
  why: "A handle carries no type, so nothing checks this before the model is invoked. The assignment is often in another subgraph, which initializes the model.",
  references: ["litert:tflite/kernels/read_variable.cc"],
  examples: examplePair(reading, "i32", "f32"),
  checks: { "tfl.read_variable": readsAssignedType },
});
