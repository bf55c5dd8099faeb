import { usesOf } from "../../analysis/uses.ts";
import { definingOp, entryBlock } from "../../ast/navigation.ts";
import type { Block } from "../../ast/operation.ts";
import { memoize } from "../../collections/memoize.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { graphExample, IN_ISLAND } from "../checks/tf/examples.ts";
import { dataCount, hasUnknownType, isControl } from "../checks/tf/executor.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const SOURCE = "tf_executor.NextIteration.Source";
const SINK = "tf_executor.NextIteration.Sink";
const PAIRING = `give the token of each ${SOURCE} to exactly one ${SINK}`;

function controlsLast(op: OpView): Finding | undefined {
  const at = op.operands.slice(dataCount(op.operands)).find((each) => !isControl(each) && !hasUnknownType(each));
  return (
    at && {
      at,
      message: `${at.name} of ${op.name} carries data, but follows a control operand`,
      help: "put the control operands last",
    }
  );
}

function holdsOnlyNodes(graph: OpView): Finding | undefined {
  const isNode = (name: string) => name.startsWith("tf_executor.") && name !== graph.name;
  const at = entryBlock(graph.node)?.ops.find(({ name, status }) => status === "read" && !isNode(name));
  return (
    at && {
      at,
      message: `${at.name} cannot stand directly in a ${graph.name}`,
      help: "wrap it in a tf_executor.island",
    }
  );
}

function takesNoArguments({ name, node }: OpView): Finding | undefined {
  if (!entryBlock(node)?.args.length) return undefined;
  const help = "remove them: an island uses the values around it directly";
  return { message: `the body of ${name} must have no arguments`, help };
}

function hasDataOperand(op: OpView): Finding | undefined {
  if (dataCount(op.operands) > 0) return undefined;
  return { message: `${op.name} must have a data operand`, help: "put the values to merge before any control operand" };
}

function hasItsOutputs(op: OpView): Finding | undefined {
  const [at, outputs] = [op.attribute("num_outs"), op.results.length - 1];
  if (at.integer === undefined || at.integer === outputs || outputs < 0) return undefined;
  const message = `${at.name} of ${op.name} is ${at.integer}, but it has ${counted(outputs, "output")}`;
  return { at, message, help: "give it that many outputs, and then a control result" };
}

const hasSkippedOp = memoize(({ ops }: Block) => ops.some(({ status }) => status !== "read"));

function feedsOneSink(op: OpView): Finding | undefined {
  const [token, block] = [op.result(1).value, op.node.parent];
  const users = token && usesOf(token).map((use) => use.op);
  if (!users || (users.length === 1 && users[0]?.name === SINK) || (block && hasSkippedOp(block))) return undefined;
  const found = users.length === 1 ? `goes to ${users[0]?.name}` : `has ${counted(users.length, "use")}`;
  const related = users.map((at) => ({ at, message: "uses the token" }));
  return { message: `the token of ${op.name} must go to one sink, but ${found}`, related, help: PAIRING };
}

function comesFromSource(op: OpView): Finding | undefined {
  const at = op.operand(0);
  if (!at.value?.owner || definingOp(at.value)?.name === SOURCE) return undefined;
  return { at, message: `the token of ${op.name} must come straight from a source`, help: PAIRING };
}

export const executorStructure = defineRule({
  id: "op/executor-structure",
  severity: "error",
  stage: "verifier",
  summary:
    "A tf_executor graph must hold only its own nodes, with data before control operands and its loops paired up.",
  why: "The graph mirrors a GraphDef. TensorFlow's verifier rejects any other op outside an island, data after a control operand, and a NextIteration source or sink without its partner.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_executor.cc"],
  examples: examplePair((node) => graphExample(node, "tensor<4xf32>"), "%y =", IN_ISLAND),
  checks: {
    "tf_executor._SwitchN": [hasItsOutputs, controlsLast],
    "tf_executor.fetch": controlsLast,
    "tf_executor.graph": holdsOnlyNodes,
    "tf_executor.island": takesNoArguments,
    "tf_executor.Merge": [hasDataOperand, controlsLast],
    "tf_executor.NextIteration.Sink": comesFromSource,
    "tf_executor.NextIteration.Source": feedsOneSink,
  },
});
