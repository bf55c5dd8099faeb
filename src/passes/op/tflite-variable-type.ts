import { isRetyped } from "../../analysis/tflite-kernel.ts";
import { tensorTypeOf } from "../../analysis/tflite-slots.ts";
import { asString } from "../../ast/attribute-queries.ts";
import { definingOp, enclosing } from "../../ast/navigation.ts";
import type { Module, Operation } from "../../ast/operation.ts";
import { groupBy } from "../../collections/group-by.ts";
import { memoize, memoizePairs } from "../../collections/memoize.ts";
import type { Dialects } from "../../dialects/dialects.ts";
import { OpView } from "../../dialects/op-view.ts";
import { examplePair, inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

/** An attribute of the handle that an op reads or assigns. Undefined where the handle is passed in. */
const ofHandle = ({ operands }: Operation, name: string) => asString(definingOp(operands[0])?.attributes.get(name));

/** The runtime tells variables apart by their container and their name. */
function variableOf(op: Operation): string | undefined {
  const name = ofHandle(op, "shared_name");
  return name ? JSON.stringify([ofHandle(op, "container") ?? "", name]) : undefined;
}

const functionOf = (op: Operation) => enclosing(op, "func.func");

/** Undefined where the value may have another type at run time than the file says. */
function assignedType(assignment: OpView): string | undefined {
  const value = assignment.operand(1);
  return isRetyped(value) ? undefined : tensorTypeOf(value);
}

/**
 * For each variable and type, the first assignment in each of two functions. That tells whether any can come before a
 * read, since one of the two is in another function. Undefined where an assignment may be to any variable.
 */
const firstAssignments = memoizePairs((module: Module, dialects: Dialects) => {
  const assignments = module.ops.filter(({ name }) => name === "tfl.assign_variable");
  if (!assignments.every(variableOf)) return undefined;
  const byType = groupBy(assignments, (op) => `${assignedType(new OpView(op, module, dialects))} ${variableOf(op)}`);
  const firsts = [...byType.values()].flatMap(([first, ...others]) => {
    const elsewhere = others.find((op) => functionOf(op) !== functionOf(first));
    return elsewhere ? [first, elsewhere] : [first];
  });
  return groupBy(firsts, variableOf);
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
  const [variable, type] = [variableOf(node), tensorTypeOf(op.result())];
  const mayComeFirst = (each: Operation) => each.start < node.start || functionOf(each) !== functionOf(node);
  const earlier = (variable && firstAssignments(op.module, op.dialects)?.get(variable)?.filter(mayComeFirst)) || [];
  const latest = earlier.length > 0 ? latestAssignments(op.module).get(node) : undefined;
  const sources = latest && functionOf(latest) === functionOf(node) ? [latest] : earlier;
  const [assigned, ...others] = new Set(sources.map((each) => assignedType(op.viewOf(each))));
  if (!type || !assigned || others.length > 0 || assigned === type) return undefined;

  return {
    at: op.result(),
    message: `${op.name} reads the variable "${ofHandle(node, "shared_name")}" as ${type}, but by then it is only assigned ${assigned}`,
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
