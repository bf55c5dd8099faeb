import { asDictionaries } from "../../ast/attribute-queries.ts";
import type { Attribute } from "../../ast/attributes.ts";
import type { OpView } from "../../dialects/op-view.ts";
import {
  ALL_TO_ALL_MOVES,
  AXES,
  AXES_BY_DIMENSION,
  MANUAL_AXES,
  MESH,
  SHARDING,
  SHARDING_KEY,
  SHARDINGS,
} from "../../dialects/sdy/attributes.ts";
import type { BodyGrammar } from "../../dialects/sdy/body-reader.ts";
import { PROPAGATION_EDGES, SHARDING_RULE } from "../../dialects/sdy/propagation-attributes.ts";
import { firstFinding } from "../checks/combine.ts";
import { shardedExample } from "../checks/sdy/examples.ts";
import { type Fault, faultFinding, firstFault } from "../checks/sdy/fault.ts";
import { examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const GRAMMARS: ReadonlyMap<string, BodyGrammar<unknown>> = new Map(
  [
    ...[MESH, SHARDING, SHARDINGS, AXES, AXES_BY_DIMENSION, ALL_TO_ALL_MOVES, MANUAL_AXES],
    ...[SHARDING_RULE, PROPAGATION_EDGES],
  ].map((grammar) => [grammar.name, grammar]),
);

function bodyFault(attribute: Attribute): Fault | undefined {
  const fault = attribute.kind === "dialect" && GRAMMARS.get(attribute.name)?.faultIn(attribute);
  return fault ? [`is malformed: ${fault}`, `correct the spelling of this #${attribute.name}`] : undefined;
}

const mustBe =
  ({ name }: BodyGrammar<unknown>) =>
  (attribute: Attribute): Fault | undefined =>
    attribute.kind === "unknown" || (attribute.kind === "dialect" && attribute.name === name)
      ? bodyFault(attribute)
      : [`must be a #${name}`, `write it as #${name}<…>`];

const edgeLists = (attribute: Attribute): Fault | undefined =>
  attribute.kind === "array" || attribute.kind === "unknown"
    ? firstFault(attribute.kind === "array" ? attribute.items : [], mustBe(PROPAGATION_EDGES))
    : [`must be an array of #${PROPAGATION_EDGES.name}`, "put it in square brackets"];

/** The attributes that Shardy reserves on every op. */
const RESERVED = new Map([
  [SHARDING_KEY, mustBe(SHARDINGS)],
  ["sdy.sharding_rule", mustBe(SHARDING_RULE)],
  ["sdy.propagation_edges", mustBe(PROPAGATION_EDGES)],
  ["sdy.result_propagation_edges", edgeLists],
  ["sdy.block_arg_propagation_edges", edgeLists],
]);

const onOp: Check = (op) => {
  for (const [name, attribute] of op.attributes) {
    const fault = (RESERVED.get(name) ?? bodyFault)(attribute);
    if (fault) return faultFinding(op.attribute(name), `attribute \`${name}\` of ${op.name}`, fault);
  }
  return undefined;
};

const onSignature = (list: string, noun: string) => (op: OpView) =>
  firstFinding(asDictionaries(op.attributes.get(list)), (entries, at) => {
    const sharding = entries?.get(SHARDING_KEY);
    return sharding && faultFinding(op, `the sharding of ${noun} #${at}`, mustBe(SHARDING)(sharding));
  });

const ON_FUNCTIONS = [onOp, onSignature("arg_attrs", "argument"), onSignature("res_attrs", "result")];

export const sdyAttribute = defineRule({
  id: "op/sdy-attribute",
  severity: "error",
  stage: "verifier",
  summary: "A Shardy attribute must be well formed, and of the kind that its place takes.",
  why: "An op's `sdy.sharding` lists a sharding for each result, and that of an argument is a single one. Shardy rejects any other kind, and any body that it cannot parse.",
  references: ["shardy:shardy/dialect/sdy/ir/parsers.cc", "shardy:shardy/dialect/sdy/ir/verifiers.cc"],
  examples: examplePair(shardedExample, "[{data}, {}]", '[{"data"}, {}]'),
  checks: (name) => (name === "func.func" ? ON_FUNCTIONS : onOp),
});
