import { parentOp, walk } from "../../ast/navigation.ts";
import type { Block, Operation, Region, Value } from "../../ast/operation.ts";
import { memoize } from "../../collections/memoize.ts";
import type { Dialects } from "../../dialects/dialects.ts";
import { inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

const blockOf = ({ owner }: Value): Block | undefined => (owner?.kind === "operation" ? owner.parent : owner);

/** In the region of a module, or of an op that we do not know, the order of ops may mean nothing. */
function isOrdered(block: Block, dialects: Dialects): boolean {
  const { parent } = block.parent;
  const traits = parent.name === "builtin.module" ? undefined : dialects.op(parent.name)?.traits;
  return parent.status === "read" && traits !== undefined && !traits.includes("HasOnlyGraphRegion");
}

function whyUnavailable(user: Operation, value: Value, dialects: Dialects): string | undefined {
  const home = blockOf(value);
  if (!home) return undefined;
  let inHome: Operation | undefined = user;
  while (inHome && inHome.parent?.parent !== home.parent) inHome = parentOp(inHome);
  if (!inHome) return "is used outside the region that defines it";
  const comesLater = value.owner?.kind === "operation" && value.owner.start >= inHome.start;
  // Between blocks, and in one that no branch reaches, the order of the text says nothing.
  const inEntry = inHome.parent === home && home === home.parent.blocks[0];
  return comesLater && inEntry && isOrdered(home, dialects) ? "is used before it is defined" : undefined;
}

const NEGATE = '%0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>';
const ABSOLUTE = '%1 = "tf.Abs"(%0) : (tensor<f32>) -> tensor<f32>';

export const useBeforeDefinition = defineRule({
  id: "ir/use-before-definition",
  severity: "error",
  verifier: true,
  summary: "A value must be defined before it is used.",
  why: "MLIR's verifier rejects an operand that does not dominate its use. Dominance between different blocks of one region is not checked.",
  examples: {
    failing: inFunction("%x: tensor<f32>", ABSOLUTE, NEGATE),
    passing: inFunction("%x: tensor<f32>", NEGATE, ABSOLUTE),
  },
  checkUnit({ unit, dialects, report }) {
    const reported = new Set<Value>();
    for (const op of unit.earlyUsers) {
      op.operands.forEach((value, operand) => {
        const why = op.status === "read" && !reported.has(value) && whyUnavailable(op, value, dialects);
        if (!why) return;
        reported.add(value);
        const related = [{ value, message: "defined here" }];
        report({
          op,
          part: { operand },
          message: `${value.name} ${why}`,
          related,
          help: "move its definition above this op",
        });
      });
    }
  },
});

const definesValues = memoize((region: Region) =>
  region.blocks.some(({ args, ops }) => args.length > 0 || ops.some(({ results }) => results.length > 0)),
);

/** Around a function there are seldom any values. */
function canCapture(op: Operation): boolean {
  for (let around = op.parent?.parent; around; around = around.parent.parent?.parent) {
    if (definesValues(around)) return true;
  }
  return false;
}

const ONE = '%one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>';
const USE_ONE = '%0 = "tf.Neg"(%one) : (tensor<f32>) -> tensor<f32>';

export const isolation = defineRule({
  id: "ir/isolation",
  severity: "error",
  verifier: true,
  summary: "A function, or any other op that is isolated from above, must not use a value from outside it.",
  why: "MLIR's verifier rejects it. Such an op gets its values as arguments.",
  examples: { failing: `${ONE}\n${inFunction("", USE_ONE)}`, passing: inFunction("", ONE, USE_ONE) },
  ops: (name, dialects) =>
    name !== "builtin.module" && (dialects.op(name)?.traits.includes("IsIsolatedFromAbove") ?? false),
  check(isolated, { report }) {
    if (!canCapture(isolated)) return;
    const isOutside = ({ offset }: Value) => offset < isolated.start || offset >= isolated.end;
    const reported = new Set<Value>();
    walk(isolated, (op) => {
      const operand = op.status === "read" ? op.operands.findIndex(isOutside) : -1;
      const value = operand < 0 ? undefined : op.operands[operand];
      if (!value?.owner || reported.has(value)) return;
      reported.add(value);
      report({
        op,
        part: { operand },
        message: `${value.name} is defined outside this ${isolated.name}, which cannot capture values`,
        related: [{ value, message: "defined here" }],
        help: "pass it as an argument, or define it inside",
      });
    });
  },
});
