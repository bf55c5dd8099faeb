import { collectiveOf } from "../../analysis/collectives.ts";
import { originalOf } from "../../analysis/copies.ts";
import { compilerOf, entryOf, isCompiled } from "../../analysis/placement.ts";
import type { Operation } from "../../ast/operation.ts";
import { elementCount } from "../../ast/type-queries.ts";
import { groupBy } from "../../collections/group-by.ts";
import { twoReducesExample } from "../checks/target/examples.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const GROUPED_OPS = new Set(["tf.CollectiveReduceV2", "tf.XlaAllReduce"]);

/** A group assignment stands for all of its replicas, under the key 0. */
function recordedGroup(op: Operation) {
  const { assignment, groupSize, groupKey } = collectiveOf(op) ?? {};
  if (!assignment) return { size: groupSize, key: groupKey };
  return { size: elementCount(assignment.type) ?? elementCount(originalOf(assignment)?.type), key: 0 };
}

/** What stands for the XLA module that an op ends up in. Before a cluster is formed, each of its ops carries the mark. */
function programOf(op: Operation): Operation | undefined {
  const compiler = compilerOf(op);
  return compiler && compiler !== op ? compiler : entryOf(op);
}

function* secondGroups(ops: readonly Operation[]): Iterable<Finding> {
  const firsts: { size?: Operation; key?: Operation } = {};
  for (const op of ops) {
    for (const field of ["size", "key"] as const) {
      const own = recordedGroup(op)[field];
      if (own === undefined) continue;
      firsts[field] ??= op;
      const recorded = recordedGroup(firsts[field])[field];
      if (own === recorded) continue;
      yield {
        at: op,
        message: `${op.name} has group ${field} ${own}, but this XLA module already has group ${field} ${recorded}`,

        related: [{ at: firsts[field], message: `group ${field} ${recorded} is recorded here` }],
        notes: ["XLA keeps one group for a module; a group_assignment counts as all of its replicas, with the key 0"],
        help: "give both the same replicas through group assignments, or compile them in separate functions",
      };
      break;
    }
  }
}

export const xlaCollectiveGroup = defineRule({
  id: "target/xla-collective-group",
  severity: "error",
  stage: "target",
  targets: ["xla", "tpu"],
  summary: "On xla and tpu, all the all-reduces of one compiled module must have one group size and one group key.",
  why: "The lowering to XLA records a single size and key for the module, and fails at a second one. A group_assignment counts as one group of all the replicas that it lists, with the key 0.",
  references: ["tensorflow:tensorflow/compiler/mlir/tf2xla/transforms/legalize_tf_collective.cc"],
  examples: examplePair((key) => twoReducesExample(key, "Add"), "%two", "%one"),
  *checkModule(module) {
    const compiled = module.ops.filter(
      (op) => GROUPED_OPS.has(op.name) && op.status === "read" && isCompiled(op, module),
    );
    for (const ops of groupBy(compiled, programOf).values()) yield* secondGroups(ops);
  },
});
