import { GROUP_JOINERS, MOST_PATHS, unfollowedCallTo } from "../../analysis/group-members.ts";
import { counted } from "../../diagnostics/wording.ts";
import { forOps } from "../checks/combine.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const TYPES = "(tensor<16xf32>, tensor<i32>, tensor<i32>)";

/** A function that calls itself has endless call paths. */
const example = (callee: string): string => `func.func private @log${TYPES}
func.func @step(%x: tensor<16xf32>, %size: tensor<i32>, %key: tensor<i32>) {
  %0 = "tf.CollectiveReduceV2"(%x, %size, %key, %key) {merge_op = "Add", final_op = "Id"}
    : (tensor<16xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<16xf32>
  func.call @${callee}(%0, %size, %key) : ${TYPES} -> ()
  return
}`;

const LIMITS = `${counted(MOST_PATHS.ofAnOp, "call path")} for an op, and ${counted(MOST_PATHS.ofAModule, "path")} for a module`;

export const uncheckedKeys = defineRule({
  id: "all-reduce/unchecked-keys",
  severity: "note",
  stage: "runtime",
  summary: "A collective's keys are followed along a limited number of call paths.",
  why: `Where a collective's keys are function arguments, each chain of calls that supplies them is checked separately. Chains multiply at every level, and recursion makes them endless, so the search stops at ${LIMITS}. The sizes and keys that further calls pass are neither checked nor compared.`,
  examples: examplePair(example, "step", "log"),
  checks: forOps(GROUP_JOINERS, (op) => {
    const call = unfollowedCallTo(op.node);
    return (
      call && {
        message: `the keys of ${op.name} were not checked for every call that reaches it`,
        related: [{ at: call, message: "the first call that was not followed" }],
        notes: [`mlir-lint follows at most ${LIMITS}`],
        help: "to check them all, inline the functions that pass the keys on, or make the keys constants",
      }
    );
  }),
});
