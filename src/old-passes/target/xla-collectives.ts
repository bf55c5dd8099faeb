import { collectiveOf } from "../../analysis/collectives.ts";
import { originalOf } from "../../analysis/copies.ts";
import { compilerOf, entryOf, isCompiled } from "../../analysis/placement.ts";
import { asString } from "../../ast/attribute-queries.ts";
import type { Operation } from "../../ast/operation.ts";
import { elementCount } from "../../ast/type-queries.ts";
import { defineRule } from "../rule.ts";

const GROUPED_OPS = new Set(["tf.CollectiveReduceV2", "tf.XlaAllReduce"]);

const reduceExample = (name: string, input: string, key: string, mergeOp: string) =>
  `  ${name} = "tf.CollectiveReduceV2"(${input}, %size, ${key}, ${key}) {merge_op = "${mergeOp}", final_op = "Id"}
    : (tensor<8xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<8xf32>`;

const example = (secondKey: string, mergeOp: string) => `func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
  %size = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %two = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
${reduceExample("%0", "%x", "%one", mergeOp)}
${reduceExample("%1", "%0", secondKey, mergeOp)}
  func.return %1 : tensor<8xf32>
}`;

interface Group {
  readonly size: number | undefined;
  readonly key: number | undefined;
}

/** A group assignment stands for all of its replicas, under the key 0. */
function recordedGroup(op: Operation): Group {
  const { assignment, groupSize, groupKey } = collectiveOf(op) ?? {};
  if (!assignment) return { size: groupSize, key: groupKey };
  return { size: elementCount(assignment.type) ?? elementCount(originalOf(assignment)?.type), key: 0 };
}

export const xlaCollectiveGroup = defineRule({
  id: "target/xla-collective-group",
  severity: "error",
  verifier: false,
  targets: ["xla", "tpu"],
  summary: "On xla and tpu, all the all-reduces of one compiled module must have one group size and one group key.",
  why: "The lowering to XLA records a single size and key for the module, and fails at a second one. A group_assignment counts as one group of all the replicas that it lists, with the key 0.",
  examples: { failing: example("%two", "Add"), passing: example("%one", "Add") },
  checkModule({ module, report }) {
    const firsts = { size: new Map<unknown, Operation>(), key: new Map<unknown, Operation>() };
    for (const op of module.ops) {
      if (!GROUPED_OPS.has(op.name) || op.status !== "read" || !isCompiled(op, module)) continue;
      const compiler = compilerOf(op);
      // Before a cluster is formed, each of its ops carries the mark.
      const program = compiler && compiler !== op ? compiler : entryOf(op);
      for (const field of ["size", "key"] as const) {
        const own = recordedGroup(op)[field];
        if (own === undefined) continue;
        const first = firsts[field].get(program) ?? op;
        firsts[field].set(program, first);
        const recorded = recordedGroup(first)[field];
        if (own === recorded) continue;
        report({
          op,
          message: `${op.name} has group ${field} ${own}, but this XLA module already has group ${field} ${recorded}`,
          related: [{ op: first, message: `group ${field} ${recorded} is recorded here` }],
          notes: ["XLA keeps one group for a module; a group_assignment counts as all of its replicas, with the key 0"],
          help: "give both the same replicas through group assignments, or compile them in separate functions",
        });
        break;
      }
    }
  },
});

/** What the op kernel of tf2xla takes; see compiler/tf2xla/kernels/all_reduce_op.cc. */
const KERNEL_TAKES = { merge_op: ["Add", "Mul"], final_op: ["Id"], communication_hint: ["auto", "nccl"] };

const INSTEAD: Readonly<Record<string, string>> = {
  merge_op: "use tf.XlaAllReduce, which has Min and Max",
  final_op: 'use final_op = "Id", and divide the result by the group size',
  communication_hint: 'use communication_hint = "auto"',
};

export const xlaCollectiveAttribute = defineRule({
  id: "target/xla-collective-attribute",
  severity: "warning",
  verifier: false,
  targets: ["xla", "tpu"],
  summary: "On xla and tpu, tf.CollectiveReduceV2 should be a plain sum or product.",
  why: "TensorFlow has two lowerings of this op. The MLIR one takes every reduction; the older one fails on Min, Max, Div and the ring hint. The text does not show which will be used.",
  examples: { failing: example("%one", "Max"), passing: example("%one", "Add") },
  ops: ["tf.CollectiveReduceV2"],
  check(op, { module, report }) {
    if (!isCompiled(op, module)) return;
    for (const [attribute, taken] of Object.entries(KERNEL_TAKES)) {
      const value = asString(op.attributes.get(attribute));
      if (value === undefined || taken.includes(value)) continue;
      return report({
        op,
        part: { attribute },
        message: `${op.name} with ${attribute} ${value} compiles only through the MLIR bridge; the older bridge takes ${taken.join(" or ")}`,
        help: INSTEAD[attribute],
      });
    }
  },
});
