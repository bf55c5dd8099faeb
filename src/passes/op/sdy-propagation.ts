import { COMPUTATIONS } from "../../analysis/sharding/declared.ts";
import { usesOf } from "../../analysis/uses.ts";
import { definingOp, owningOp } from "../../ast/navigation.ts";
import { isShaped } from "../../ast/type-queries.ts";
import { PROPAGATION_EDGES, SHARDING_RULE } from "../../dialects/sdy/propagation-attributes.ts";
import { unmet } from "../checks/requirement.ts";
import { faultFinding } from "../checks/sdy/fault.ts";
import { examplePair, inFunction } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";
import { edgesFault } from "./sdy-propagation/edges.ts";
import { shardingRuleFault } from "./sdy-propagation/sharding-rule.ts";

const [RULE, EDGES] = ["sdy.sharding_rule", "sdy.propagation_edges"];

/** The value of `sdy::PropagationDirection::BOTH`. */
const BOTH_DIRECTIONS = 3;

const attributesFit: Check = (op) => {
  const [rule, steps] = [SHARDING_RULE.read(op.attributes.get(RULE)), PROPAGATION_EDGES.read(op.attributes.get(EDGES))];
  return (
    (rule && faultFinding(op.attribute(RULE), `the sharding rule of ${op.name}`, shardingRuleFault(op, rule))) ??
    (steps && faultFinding(op.attribute(EDGES), `\`${EDGES}\` of ${op.name}`, edgesFault(op, steps)))
  );
};

const blocksSomething: Check = (op) => {
  const direction = op.attribute("allowed_direction");
  if (direction.integer !== BOTH_DIRECTIONS) return undefined;
  return unmet(direction, "must block a direction", "remove the barrier", "is BOTH");
};

const replacesStaticValue: Check = (op) => {
  const [input, result] = [op.operand(0), op.result()];
  if (isShaped(result.type) && !result.staticShape)
    return unmet(result, "must have a static shape", "refine the shapes first");
  const uses = input.value ? usesOf(input.value).length : 0;
  if (uses < 2) return undefined;
  return unmet(input, "must have no other use", "use the result of the edge in its place", `has ${uses} uses`);
};

const followsOtherDialect: Check = (op) => {
  const { name } = definingOp(op.operand(0).value) ?? {};
  if (!name?.startsWith("sdy.") || COMPUTATIONS.includes(name)) return undefined;
  return unmet(op.operand(0), "must not come from another sdy op", "remove the edge", `comes from ${name}`);
};

const followsCall: Check = (op) => {
  const { value } = op.operand(0);
  const { name } = (value && owningOp(value)) ?? {};
  if (!name || name === "func.func" || name === "func.call") return undefined;
  const requirement = "must be an argument of a function or a result of a call";
  return unmet(op.operand(0), requirement, "use sdy.data_flow_edge", `comes from ${name}`);
};

const OWN_CHECKS = new Map([
  ["sdy.propagation_barrier", [blocksSomething]],
  ["sdy.data_flow_edge", [replacesStaticValue, followsOtherDialect]],
  ["sdy.func_data_flow_edge", [replacesStaticValue, followsCall]],
]);

const negateWithRule = (rule: string) =>
  inFunction(
    "%x: tensor<8xf32>",
    `%0 = stablehlo.negate %x {sdy.sharding_rule = #sdy.op_sharding_rule<${rule}>} : tensor<8xf32>`,
  );

export const sdyPropagation = defineRule({
  id: "op/sdy-propagation",
  severity: "error",
  stage: "verifier",
  summary: "What steers Shardy's propagation must fit its op: sharding rules, barriers and data-flow edges.",
  why: "A sharding rule, as `custom_partitioning` writes one, maps every dimension of an op to factors. Shardy's verifier rejects one that does not fit, and a barrier or an edge that can have no effect.",
  references: ["shardy:shardy/dialect/sdy/ir/verifiers.cc"],
  examples: examplePair(negateWithRule, "([i])->([j]) {i=8}", "([i])->([i]) {i=8}"),
  checks: (name) => [...(OWN_CHECKS.get(name) ?? []), attributesFit],
});
