import { COLLECTIVES, collectivesWhere, GROUP_ASSIGNER } from "../../analysis/collective-table.ts";
import { constantNumbers } from "../../analysis/constants.ts";
import { searchForward } from "../../analysis/flow.ts";
import { knownShapeOf } from "../../analysis/known-shape.ts";
import { compilerOf, isCompiled } from "../../analysis/placement.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { forOps } from "../checks/combine.ts";
import { exampleOf, examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { type Check, defineRule, type RuleContext } from "../rule.ts";

/** XLA's all-reduce lets this id pad groups of uneven size. */
const PADDING = -1;

function problemWithIds(ids: readonly number[]): string | undefined {
  const seen = new Set<number>();
  for (const id of ids) {
    if (id < 0) return `has the negative replica id ${id}`;
    if (seen.has(id)) return `lists replica ${id} twice`;
    seen.add(id);
  }
  const missing = ids.findIndex((_, id) => !seen.has(id));
  return missing < 0 ? undefined : `leaves out replica ${missing}: its ids must be exactly 0 to ${ids.length - 1}`;
}

const collectiveUsing = searchForward(({ op }) => COLLECTIVES.has(op.name));

function feedsCompiledCollective(assigner: OpView, { targets }: RuleContext): boolean {
  const collective = collectiveUsing(assigner.result().value)?.op;
  if (!collective) return false;
  const targetsXla = targets.includes("xla") || targets.includes("tpu");
  return targetsXla ? isCompiled(collective, assigner.module) : compilerOf(collective) !== undefined;
}

const invalid = (assignment: Part, problem: string, mayRun = false): Finding => ({
  at: assignment,
  severity: mayRun ? "warning" : "error",
  message: `group_assignment of ${assignment.op.name} ${problem}`,
  notes: [
    mayRun
      ? "the kernel reads only as far as its own device's id, so this may run until it is compiled with XLA"
      : "the verifier accepts this; it fails when the collective is compiled",
  ],
  help: "put each replica in exactly one group, as in [[0, 1], [2, 3]]",
});

const listsEachReplicaOnce: Check = (op, context) => {
  const isAssigner = op.name === GROUP_ASSIGNER;
  const assignment = op.operand(isAssigner ? 0 : 1);
  if (dataTypeOf(assignment)?.kind !== "integer") return undefined;
  const rank = knownShapeOf(assignment.value)?.length ?? 2;
  if (rank !== 2)
    return invalid(assignment, `has rank ${rank}, but it must have rank 2, with a row of replica ids for each group`);
  const mayPad = COLLECTIVES.get(op.name)?.kind === "all-reduce";
  const problem = problemWithIds(constantNumbers(assignment.value)?.filter((id) => !mayPad || id !== PADDING) ?? []);
  return problem ? invalid(assignment, problem, isAssigner && !feedsCompiledCollective(op, context)) : undefined;
};

const example = (groups: string) =>
  exampleOf("tf.CrossReplicaSum", ["tensor<16xf32>", `dense<${groups}> : tensor<2x2xi32>`], "tensor<16xf32>");

export const groupAssignment = defineRule({
  id: "all-reduce/group-assignment",
  severity: "error",
  stage: "runtime",
  summary: "A group_assignment must have rank 2, and list each replica from 0 up exactly once.",
  why: "TensorFlow's verifier takes any i32 tensor. The lowering to XLA turns it into replica groups, and fails there. Unless XLA compiles its collective, tf.CollectiveAssignGroupV2 only looks up its own device, so wrong ids are a warning. The ids of an assignment that is not a constant are not checked, since later folding may make it one.",
  references: [
    "tensorflow:tensorflow/compiler/mlir/tf2xla/transforms/legalize_tf_collective.cc",
    "tensorflow:tensorflow/core/kernels/collective_ops.cc",
    "xla:xla/service/hlo_verifier.cc",
  ],
  examples: examplePair(example, "[[0, 1], [1, 2]]", "[[0, 1], [2, 3]]"),
  checks: forOps(
    [GROUP_ASSIGNER, ...collectivesWhere(({ group }) => group?.from === "assignment")],
    listsEachReplicaOnce,
  ),
});
