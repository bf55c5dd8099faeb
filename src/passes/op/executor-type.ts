import { definingOp, parentOp, terminatorOf } from "../../ast/navigation.ts";
import { elementOf } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { broadcastCompatible, dropRefAndSubtypes } from "../../dialects/tf-compatibility.ts";
import { firstFinding } from "../checks/combine.ts";
import { unmet } from "../checks/requirement.ts";
import { graphExample, IN_ISLAND } from "../checks/tf/examples.ts";
import { dataCount, hasUnknownType, isControl } from "../checks/tf/executor.ts";
import { itemMismatch, listMismatch, operandList, resultList } from "../checks/type-lists.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

/** The op that this terminator ends, if it is of that name and was read. */
function endedBy(op: OpView, name: string): OpView | undefined {
  const parent = parentOp(op.node);
  return parent?.name === name && parent.status === "read" && terminatorOf(parent) === op.node
    ? op.viewOf(parent)
    : undefined;
}

function fetchesResults(op: OpView): Finding | undefined {
  const graph = endedBy(op, "tf_executor.graph");
  if (!graph || op.operands.some(hasUnknownType)) return undefined;
  return listMismatch(op, { ...operandList(op, 0, dataCount(op.operands)), noun: "data operand" }, resultList(graph));
}

function yieldsResults(op: OpView): Finding | undefined {
  const [island, at] = [endedBy(op, "tf_executor.island"), op.operands.find(isControl)];
  if (!island) return undefined;
  if (!at) return listMismatch(op, operandList(op), resultList(island, -1));
  const help = "remove it: the island has a control result of its own";
  return { at, message: `${at.name} of ${op.name} must be data, not a control token`, help };
}

const isRef = (type: Type): boolean => elementOf(type).kind === "tf-ref";

/** Data keeps its element type. It may lose a ref on the way, but not gain one. */
const forwards = (data: Type, output: Type): boolean =>
  data.kind === "tensor" &&
  output.kind === "tensor" &&
  (isRef(data) || !isRef(output)) &&
  broadcastCompatible(dropRefAndSubtypes(data), dropRefAndSubtypes(output));

/** Each of the first `inputs` operands may become each of the first `outputs` results. One of the two counts is 1. */
function forwardsData(op: OpView, inputs: number, outputs: number): Finding | undefined {
  const [operands, results] = [operandList(op), resultList(op)];
  return firstFinding(op.operands.slice(0, inputs), (data, from) =>
    firstFinding(op.results.slice(0, outputs), (_, to) =>
      data.type.kind === "tensor" || hasUnknownType(data)
        ? itemMismatch(op, [operands, from], [results, to], forwards)
        : unmet(data, "must be a tensor", "pass only tensors along the edges of a graph"),
    ),
  );
}

function closesLoop(op: OpView): Finding | undefined {
  const source = definingOp(op.operand(0).value);
  if (source?.name !== "tf_executor.NextIteration.Source") return undefined;
  return itemMismatch(op, [operandList(op), 1], [resultList(op.viewOf(source)), 0]);
}

export const executorType = defineRule({
  id: "op/executor-type",
  severity: "error",
  stage: "verifier",
  summary: "A value must keep its type as it leaves a tf_executor island or graph, or passes a control-flow node.",
  why: "TensorFlow's verifier wants identical types across a yield, a fetch and a NextIteration pair. Merge and _SwitchN may drop a ref and broadcast, but not change the element type.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_executor.cc"],
  examples: examplePair((result) => graphExample(IN_ISLAND, result), "tensor<4xbf16>", "tensor<4xf32>"),
  checks: {
    "tf_executor._SwitchN": (op) => forwardsData(op, 1, dataCount(op.results)),
    "tf_executor.fetch": fetchesResults,
    "tf_executor.Merge": (op) => forwardsData(op, dataCount(op.operands), 1),
    "tf_executor.NextIteration.Sink": closesLoop,
    "tf_executor.yield": yieldsResults,
  },
});
