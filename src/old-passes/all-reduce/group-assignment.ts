import { COLLECTIVES, GROUP_ASSIGNER } from "../../analysis/collective-table.ts";
import { constantNumbers } from "../../analysis/constants.ts";
import { searchForward } from "../../analysis/flow.ts";
import { knownShapeOf } from "../../analysis/known-shape.ts";
import { compilerOf, isCompiled } from "../../analysis/placement.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import { defineRule, type RuleContext } from "../rule.ts";

/** XLA's all-reduce lets this pad groups of uneven size. */
const PADDING = -1;

function faultOfIds(ids: readonly number[]): string | undefined {
  const seen = new Set<number>();
  for (const id of ids) {
    if (id < 0) return `has the negative replica id ${id}`;
    if (seen.has(id)) return `lists replica ${id} twice`;
    seen.add(id);
  }
  const missing = ids.findIndex((_, id) => !seen.has(id));
  return missing < 0 ? undefined : `leaves out replica ${missing}: its ids must be exactly 0 to ${ids.length - 1}`;
}

function faultOf(assignment: Value | undefined, mayPad: boolean): string | undefined {
  if (dataTypeOf(assignment)?.kind !== "integer") return undefined;
  const rank = knownShapeOf(assignment)?.length;
  if (rank !== undefined && rank !== 2)
    return `has rank ${rank}, but it must have rank 2, with a row of replica ids for each group`;
  const ids = constantNumbers(assignment);
  return ids && faultOfIds(mayPad ? ids.filter((id) => id !== PADDING) : ids);
}

const hasRows = (assignment: Value | undefined): boolean => (knownShapeOf(assignment)?.length ?? 2) === 2;

const collectiveUsing = searchForward(({ op }) => COLLECTIVES.has(op.name));

function feedsCompiledCollective(assigner: Operation, { module, targets }: RuleContext<object>): boolean {
  const collective = collectiveUsing(assigner.results[0])?.op;
  if (!collective) return false;
  const targetsXla = targets.includes("xla") || targets.includes("tpu");
  return targetsXla ? isCompiled(collective, module) : compilerOf(collective) !== undefined;
}

const example = (groups: string): string => `func.func @step(%x: tensor<16xf32>) -> tensor<16xf32> {
  %groups = "tf.Const"() {value = dense<${groups}> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %0 = "tf.XlaAllReduce"(%x, %groups) {reduce_op = "Add", mode = "CrossReplica"}
    : (tensor<16xf32>, tensor<2x2xi32>) -> tensor<16xf32>
  return %0 : tensor<16xf32>
}`;

export const groupAssignment = defineRule({
  id: "all-reduce/group-assignment",
  severity: "error",
  verifier: false,
  summary: "A group_assignment must have rank 2, and list each replica from 0 up exactly once.",
  why:
    "TensorFlow's verifier takes any i32 tensor. The lowering to XLA turns it into replica groups, and fails there. " +
    "Unless XLA compiles its collective, tf.CollectiveAssignGroupV2 only looks up its own device, so wrong ids are a warning. " +
    "The ids of an assignment that is not a constant are not checked, since later folding may make it one.",
  examples: { failing: example("[[0, 1], [1, 2]]"), passing: example("[[0, 1], [2, 3]]") },
  ops: (name) => name === GROUP_ASSIGNER || COLLECTIVES.get(name)?.group?.from === "assignment",
  check(op, context) {
    const operand = op.name === GROUP_ASSIGNER ? 0 : 1;
    const fault = faultOf(op.operands[operand], COLLECTIVES.get(op.name)?.kind === "all-reduce");
    if (!fault) return;
    const mayRun = op.name === GROUP_ASSIGNER && hasRows(op.operands[0]) && !feedsCompiledCollective(op, context);
    context.report({
      op,
      part: { operand },
      severity: mayRun ? "warning" : "error",
      message: `group_assignment of ${op.name} ${fault}`,
      notes: [
        mayRun
          ? "the kernel reads only as far as its own device's id, so this may run until it is compiled with XLA"
          : "the verifier accepts this; it fails when the collective is compiled",
      ],
      help: "put each replica in exactly one group, as in [[0, 1], [2, 3]]",
    });
  },
});
