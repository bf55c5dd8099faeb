import { usesOf } from "../../../analysis/uses.ts";
import { asInteger } from "../../../ast/attribute-queries.ts";
import { definingOp, entryBlock, parentOp, terminatorOf } from "../../../ast/navigation.ts";
import type { Operation, Value } from "../../../ast/operation.ts";
import { elementOf, showType } from "../../../ast/type-queries.ts";
import type { Type } from "../../../ast/types.ts";
import { counted } from "../../../diagnostics/wording.ts";
import { broadcastCompatible, dropRefAndSubtypes } from "../../../dialects/tf-compatibility.ts";
import { firstFault } from "../../first-fault.ts";
import { defineRule, type Finding } from "../../rule.ts";
import { itemMismatch, listMismatch, operandList, resultList } from "../../type-lists.ts";
import { type Verifier, verifiersByOp } from "../../verifiers.ts";

const GRAPH = "tf_executor.graph";
const ISLAND = "tf_executor.island";
const SOURCE = "tf_executor.NextIteration.Source";
const SINK = "tf_executor.NextIteration.Sink";

const isControl = ({ type }: Value): boolean => type.kind === "opaque" && type.name === "tf_executor.control";
const isUnknown = ({ type }: Value): boolean => type.kind === "unknown";

function dataCount(values: readonly Value[]): number {
  const firstControl = values.findIndex(isControl);
  return firstControl < 0 ? values.length : firstControl;
}

const controlsLast = (op: Operation): Finding | undefined => {
  const start = dataCount(op.operands);
  const operand = op.operands.findIndex((value, at) => at > start && !isControl(value) && !isUnknown(value));
  if (operand < 0) return undefined;
  const message = `operand #${operand} of ${op.name} carries data, but follows a control operand`;
  return { op, part: { operand }, message, help: "put the control operands last" };
};

const holdsOnlyNodes: Verifier = (graph) =>
  firstFault(entryBlock(graph)?.ops, (op) => {
    if (op.status !== "read" || (op.name.startsWith("tf_executor.") && op.name !== GRAPH)) return undefined;
    return { op, message: `${op.name} cannot stand directly in a ${GRAPH}`, help: `wrap it in a ${ISLAND}` };
  });

const takesNoArguments: Verifier = (op) => {
  if (!entryBlock(op)?.args.length) return undefined;
  const help = "remove them: an island uses the values around it directly";
  return { op, message: `the body of ${op.name} must have no arguments`, help };
};

const mergesData: Verifier = (op) =>
  dataCount(op.operands) > 0
    ? controlsLast(op)
    : {
        op,
        message: `${op.name} must have a data operand`,
        help: "put the values to merge before any control operand",
      };

const hasItsOutputs: Verifier = (op) => {
  const [expected, found] = [asInteger(op.attributes.get("num_outs")), op.results.length - 1];
  if (expected === undefined || expected === found) return controlsLast(op);
  const message = `attribute \`num_outs\` of ${op.name} is ${expected}, but it has ${counted(found, "output")}`;
  return { op, part: { attribute: "num_outs" }, message, help: "give it that many outputs, and then a control result" };
};

const PAIRING = `give the token of each ${SOURCE} to exactly one ${SINK}`;

const feedsOneSink: Verifier = (op) => {
  const token = op.results[1];
  const users = token ? usesOf(token).map((use) => use.op) : [];
  if (!token || (users.length === 1 && users[0]?.name === SINK)) return undefined;
  if (op.parent?.ops.some(({ status }) => status !== "read")) return undefined;
  const found = users.length === 1 ? `goes to ${users[0]?.name}` : `has ${counted(users.length, "use")}`;
  const related = users.map((user) => ({ op: user, message: "uses the token" }));
  return { op, message: `the token of ${op.name} must go to one sink, but ${found}`, related, help: PAIRING };
};

const comesFromSource: Verifier = (op) => {
  const [token] = op.operands;
  if (!token?.owner || definingOp(token)?.name === SOURCE) return undefined;
  return {
    op,
    part: { operand: 0 },
    message: `the token of ${op.name} must come straight from a source`,
    help: PAIRING,
  };
};

const graphExample = (node: string, result: string) => `func.func @main(%x: tensor<4xf32>) {
  %0 = "tf_executor.graph"() ({
    ${node} "tf.Neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
    tf_executor.fetch %y : tensor<4xf32>
  }) : () -> ${result}
  return
}`;

const IN_ISLAND = "%y, %done = tf_executor.island wraps";

export const executorStructure = defineRule({
  id: "op/executor-structure",
  severity: "error",
  verifier: true,
  summary:
    "A tf_executor graph must hold only its own nodes, with data before control operands and its loops paired up.",
  why: "The graph mirrors a GraphDef. TensorFlow's verifier rejects any other op outside an island, data after a control operand, and a NextIteration source or sink without its partner.",
  examples: { failing: graphExample("%y =", "tensor<4xf32>"), passing: graphExample(IN_ISLAND, "tensor<4xf32>") },
  ...verifiersByOp({
    [GRAPH]: holdsOnlyNodes,
    [ISLAND]: takesNoArguments,
    [SOURCE]: feedsOneSink,
    [SINK]: comesFromSource,
    "tf_executor.fetch": controlsLast,
    "tf_executor.Merge": mergesData,
    "tf_executor._SwitchN": hasItsOutputs,
  }),
});

/** The op that this one ends, if it is of that name and was read. */
function endedBy(op: Operation, name: string): Operation | undefined {
  const parent = parentOp(op);
  return parent?.name === name && parent.status === "read" && terminatorOf(parent) === op ? parent : undefined;
}

const fetchesResults: Verifier = (op) => {
  const graph = endedBy(op, GRAPH);
  if (!graph || op.operands.some(isUnknown)) return undefined;
  const fetched = { ...operandList(op, 0, dataCount(op.operands)), noun: "data operand" };
  return listMismatch(op, fetched, resultList(graph));
};

const yieldsResults: Verifier = (op) => {
  const island = endedBy(op, ISLAND);
  if (!island) return undefined;
  // Nearly every op of a graph has an island, so the usual case makes no lists.
  const isOutput = (value: Value, at: number) => value.type === island.results[at]?.type && !isControl(value);
  if (op.operands.length === island.results.length - 1 && op.operands.every(isOutput)) return undefined;
  const operand = op.operands.findIndex(isControl);
  if (operand >= 0) {
    const help = "remove it: the island has a control result of its own";
    return {
      op,
      part: { operand },
      message: `operand #${operand} of ${op.name} must be data, not a control token`,
      help,
    };
  }
  const outputs = { ...resultList(island, island.results.length - 1), noun: "output" };
  return listMismatch(op, operandList(op), outputs);
};

const isRef = (type: Type): boolean => elementOf(type).kind === "tf-ref";

/** Data keeps its element type. It may lose a ref on the way, but not gain one. */
const forwards = (data: Type, output: Type): boolean =>
  data.kind === "tensor" &&
  output.kind === "tensor" &&
  (isRef(data) || !isRef(output)) &&
  broadcastCompatible(dropRefAndSubtypes(data), dropRefAndSubtypes(output));

function forwardingFault(op: Operation, operand: number, result: number): Finding | undefined {
  const data = op.operands[operand]?.type;
  if (!data || data.kind === "tensor" || data.kind === "unknown") {
    return itemMismatch(op, [operandList(op), operand], [resultList(op), result], forwards);
  }
  const message = `operand #${operand} of ${op.name} must be a tensor, but is ${showType(data)}`;
  return { op, part: { operand }, message, help: "pass only tensors along the edges of a graph" };
}

const closesLoop: Verifier = (op) => {
  const source = definingOp(op.operands[0]);
  return source?.name === SOURCE ? itemMismatch(op, [operandList(op), 1], [resultList(source), 0]) : undefined;
};

export const executorType = defineRule({
  id: "op/executor-type",
  severity: "error",
  verifier: true,
  summary: "A value must keep its type as it leaves a tf_executor island or graph, or passes a control-flow node.",
  why: "TensorFlow's verifier wants identical types across a yield, a fetch and a NextIteration pair. Merge and _SwitchN may drop a ref and broadcast, but not change the element type.",
  examples: { failing: graphExample(IN_ISLAND, "tensor<4xbf16>"), passing: graphExample(IN_ISLAND, "tensor<4xf32>") },
  ...verifiersByOp({
    "tf_executor.fetch": fetchesResults,
    "tf_executor.yield": yieldsResults,
    "tf_executor.Merge": (op) =>
      firstFault(op.operands.slice(0, dataCount(op.operands)), (_, operand) => forwardingFault(op, operand, 0)),
    "tf_executor._SwitchN": (op) =>
      firstFault(op.results.slice(0, dataCount(op.results)), (_, result) => forwardingFault(op, 0, result)),
    [SINK]: closesLoop,
  }),
});
