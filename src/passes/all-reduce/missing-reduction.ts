import { MANUAL_COMPUTATION } from "../../analysis/sharding/declared.ts";
import { bodyOf } from "../../analysis/variance/bodies.ts";
import { whereItVaries } from "../checks/collectives/variance.ts";
import { manualExample, psum } from "../checks/sdy/examples.ts";
import type { Finding } from "../finding.ts";
import { type Check, defineRule } from "../rule.ts";

const resultsAreAsDeclared: Check = (op) => {
  const body = bodyOf(op.node, op.module);
  const { terminator } = op.region();
  return body?.unreduced.map(({ index, factors, origin }): Finding => {
    const axes = body.devices.axesOf(factors).map((axis) => `"${axis}"`);
    return {
      at: terminator && op.viewOf(terminator).operand(index),
      message: `result #${index} of ${op.name} is declared replicated ${body.devices.describe(factors)}, but differs from device to device`,
      label: "differs between devices",
      related: whereItVaries(origin),
      notes: ["each device keeps its own value, and whoever reads the result gets just one of them"],
      help: `reduce it with psum or pmean over ${axes.join(", ")}, or name that in its out_specs; check_vma=True finds this while tracing`,
    };
  });
};

const isFollowed: Check = (op) =>
  bodyOf(op.node, op.module)?.isPartial
    ? { severity: "note", message: `the calls and loops in ${op.name} are too deeply nested to check what varies` }
    : undefined;

const replicated = (...lines: string[]) => manualExample("{}", "tensor<1xf32>", ...lines);

export const missingReduction = defineRule({
  id: "all-reduce/missing-reduction",
  severity: "warning",
  stage: "runtime",
  summary: "A result that a manual computation declares replicated should be the same on every device.",
  why: "Nothing checks an out_sharding once JAX's check_vma is off. Without its psum, a gradient is that of one device's batch alone, and the copies of the weights drift apart.",
  references: ["shardy:shardy/dialect/sdy/ir/ops.td"],
  examples: {
    failing: replicated("%out = stablehlo.negate %part : tensor<1xf32>"),
    passing: replicated(...psum("%out", "%part")),
  },
  checks: { [MANUAL_COMPUTATION]: [resultsAreAsDeclared, isFollowed], "func.func": isFollowed },
});
