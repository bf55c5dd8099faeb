import { dominates, isReachable } from "../../analysis/dominance.ts";
import { parentOp, walk } from "../../ast/navigation.ts";
import type { Block, Module, Operation, Region, Value } from "../../ast/operation.ts";
import { memoize } from "../../collections/memoize.ts";
import type { Dialects } from "../../dialects/dialects.ts";
import { inFunction } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const blockOf = ({ owner }: Value): Block | undefined => (owner?.kind === "operation" ? owner.parent : owner);

/** In the one block of a module, or of an op that we do not know, the order of ops may mean nothing. */
function isOrdered({ parent, blocks }: Region, dialects: Dialects): boolean {
  if (blocks.length > 1) return true;
  const traits = parent.name === "builtin.module" ? undefined : dialects.op(parent.name)?.traits;
  return traits !== undefined && !traits.includes("HasOnlyGraphRegion");
}

/** Text that was skipped may have held a label or a branch. */
const hasKnownBranches = memoize(({ blocks }: Region) =>
  blocks.every(({ ops }) => ops.every(({ status }) => status === "read")),
);

const MOVE_UP = "move its definition above this op";

function reachesUse(user: Operation, value: Value, dialects: Dialects): Finding | undefined {
  // A value without a name is used only by an op that the text implies, and that has no place of its own.
  const home = value.name === "" ? undefined : blockOf(value);
  // The verifier does not look at the operands in a block that no branch reaches.
  if (!home || !user.parent || !isReachable(user.parent)) return undefined;
  const region = home.parent;
  let inRegion: Operation | undefined = user;
  while (inRegion && inRegion.parent?.parent !== region) inRegion = parentOp(inRegion);
  if (!inRegion?.parent) return { message: `${value.name} is used outside the region that defines it`, help: MOVE_UP };
  if (region.parent.status !== "read") return undefined;
  if (inRegion.parent === home) {
    const comesLater = value.owner?.kind === "operation" && value.owner.start >= inRegion.start;
    return comesLater && isOrdered(region, dialects)
      ? { message: `${value.name} is used before it is defined`, help: MOVE_UP }
      : undefined;
  }
  if (dominates(home, inRegion.parent) || !hasKnownBranches(region)) return undefined;
  return {
    message: `${value.name} is defined in ${home.label}, but not every path to its use passes that block`,
    help: "pass it as a block argument, or define it in a block that every path passes",
  };
}

/** Where there is no branch, only a use that comes first in the text can lack its definition. */
function usersToCheck({ earlyUsers, branching }: Module): Operation[] {
  const users = new Set(earlyUsers);
  for (const op of branching) walk(op, (inner) => users.add(inner));
  return [...users].sort((a, b) => a.start - b.start);
}

const NEGATE = '%0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>';
const ABSOLUTE = '%1 = "tf.Abs"(%0) : (tensor<f32>) -> tensor<f32>';

export const useBeforeDefinition = defineRule({
  id: "ir/use-before-definition",
  severity: "error",
  stage: "verifier",
  summary: "A value must be defined before it is used, on every path to the use.",
  why: "MLIR's verifier rejects an operand that does not dominate its use. It passes over the ops of a block that no branch reaches, and lets those of a graph region come in any order.",
  references: ["llvm:mlir/lib/IR/Verifier.cpp"],
  examples: {
    failing: inFunction("%x: tensor<f32>", ABSOLUTE, NEGATE),
    passing: inFunction("%x: tensor<f32>", NEGATE, ABSOLUTE),
  },
  *checkModule(module, { dialects, viewOf }) {
    const reported = new Set<Value>();
    for (const op of usersToCheck(module)) {
      for (const [index, value] of op.operands.entries()) {
        const found = op.status === "read" && !reported.has(value) && reachesUse(op, value, dialects);
        if (!found) continue;
        reported.add(value);
        yield { ...found, at: viewOf(op).operand(index), related: [{ at: value, message: "defined here" }] };
      }
    }
  },
});
