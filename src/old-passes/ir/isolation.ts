import { walk } from "../../ast/navigation.ts";
import type { Operation, Region, Value } from "../../ast/operation.ts";
import { memoize } from "../../collections/memoize.ts";
import { inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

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
