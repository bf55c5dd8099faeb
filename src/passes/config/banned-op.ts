import { withTerminators } from "../../ast/navigation.ts";
import { anyOf } from "../checks/name-patterns.ts";
import { exampleOf } from "../example.ts";
import { defineRule } from "../rule.ts";

const applying = (op: string): string => exampleOf(op, ["tensor<4xf32>"], "tensor<4xf32>");

export const bannedOp = defineRule<{ ops: readonly string[] }>({
  id: "config/banned-op",
  severity: "error",
  stage: "advice",
  summary: "No op may be one that the project bans.",
  why: "A team may know of ops that its runtime lacks, or that must not ship, such as debugging aids. List them under `bans.ops` in mlir-lint.json. None is banned by default.",
  options: { ops: { default: [], description: "The names of the banned ops; `*` stands for any text." } },
  examples: { failing: applying("tf.Erf"), passing: applying("tf.Tanh"), options: { ops: ["tf.Erf*"] } },
  *checkModule(module, { options }) {
    if (options.ops.length === 0) return;
    const banned = anyOf(options.ops);
    const help = "replace the op in the model, or lift the ban for this file with an override in mlir-lint.json";
    for (const op of withTerminators(module.ops)) {
      if (banned.test(op.name)) yield { at: op, message: `${op.name} is banned by the project's configuration`, help };
    }
  },
});
