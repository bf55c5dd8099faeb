import { walk } from "../../ast/navigation.ts";
import type { Operation, Region, Value } from "../../ast/operation.ts";
import { memoize } from "../../collections/memoize.ts";
import { inFunction } from "../example.ts";
import type { Finding } from "../finding.ts";
import { type Check, defineRule } from "../rule.ts";

const definesValues = memoize((region: Region) =>
  region.blocks.some(({ args, ops }) => args.length > 0 || ops.some(({ results }) => results.length > 0)),
);

/** There are seldom any values around a function, so most need no walk. */
function canCapture(op: Operation): boolean {
  for (let around = op.parent?.parent; around; around = around.parent.parent?.parent) {
    if (definesValues(around)) return true;
  }
  return false;
}

const capturesNothing: Check = ({ node: isolated }, { viewOf }) => {
  if (!canCapture(isolated)) return [];
  const isOutside = ({ offset }: Value) => offset < isolated.start || offset >= isolated.end;
  const captures = new Map<Value, Finding>();
  walk(isolated, (op) => {
    const value = op.status === "read" ? op.operands.find(isOutside) : undefined;
    if (!value?.owner || captures.has(value)) return;
    captures.set(value, {
      at: viewOf(op).operand(op.operands.indexOf(value)),
      message: `${value.name} is defined outside this ${isolated.name}, which cannot capture values`,
      related: [{ at: value, message: "defined here" }],
      help: "pass it as an argument, or define it inside",
    });
  });
  return [...captures.values()];
};

const ONE = '%one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>';
const USE_ONE = '%0 = "tf.Neg"(%one) : (tensor<f32>) -> tensor<f32>';

export const irIsolation = defineRule({
  id: "ir/isolation",
  severity: "error",
  stage: "verifier",
  summary: "A function, or any other op that is isolated from above, must not use a value from outside it.",
  why: "MLIR's verifier rejects it. Such an op gets its values as arguments.",
  references: ["llvm:mlir/lib/IR/Operation.cpp"],
  examples: { failing: `${ONE}\n${inFunction("", USE_ONE)}`, passing: inFunction("", ONE, USE_ONE) },
  checks: (name, dialects) =>
    name !== "builtin.module" && dialects.op(name)?.traits.includes("IsIsolatedFromAbove")
      ? capturesNothing
      : undefined,
});
