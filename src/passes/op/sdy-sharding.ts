import { COMPUTATIONS, signatureSharding } from "../../analysis/sharding/declared.ts";
import { entryBlock, signatureOf, symbolName } from "../../ast/navigation.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { SHARDING, SHARDING_KEY, SHARDINGS } from "../../dialects/sdy/attributes.ts";
import { firstFinding } from "../checks/combine.ts";
import { unmet } from "../checks/requirement.ts";
import { shardedExample } from "../checks/sdy/examples.ts";
import { faultFinding } from "../checks/sdy/fault.ts";
import { examplePair } from "../example.ts";
import type { Findings } from "../finding.ts";
import { type Check, defineRule } from "../rule.ts";
import { placesNoValue, shardingFault } from "./sdy-sharding/fault.ts";

function oneForEach(op: OpView, name: string, values: readonly Part[], noun: string): Findings {
  const shardings = SHARDINGS.read(op.attributes.get(name));
  if (!shardings) return undefined;
  const [list, [first]] = [op.attribute(name), shardings];
  if (first && shardings.length === 1 && values.length === 0 && placesNoValue(op, first)) {
    return faultFinding(list, `the sharding of ${op.name}`, shardingFault(op, first, undefined));
  }
  if (shardings.length !== values.length) {
    const [requirement, found] = [`must have ${counted(values.length, "sharding")}`, `has ${shardings.length}`];
    return unmet(list, requirement, `give one sharding for each ${noun}`, found);
  }
  return firstFinding(values, (value, at) => {
    const fault = shardings[at] && shardingFault(op, shardings[at], value.type);
    return fault && faultFinding(list, `the sharding of ${value.name} of ${op.name}`, fault);
  });
}

const ofResults: Check = (op) =>
  op.attributes.has(SHARDING_KEY) ? oneForEach(op, SHARDING_KEY, op.results, "result") : undefined;

const ofComputation: Check = (op) =>
  oneForEach(op, "in_shardings", op.operands, "operand") ?? oneForEach(op, "out_shardings", op.results, "result");

const ofOwnResult: Check = (op) =>
  firstFinding(["sharding", "out_sharding"], (name) => {
    const sharding = SHARDING.read(op.attributes.get(name));
    const fault = sharding && shardingFault(op, sharding, op.result().type);
    return faultFinding(op.attribute(name), `the sharding of ${op.name}`, fault);
  });

const ofSignature =
  (list: "arg_attrs" | "res_attrs"): Check =>
  (op) => {
    if (!op.attributes.has(list)) return undefined;
    const [func, areArguments] = [op.node, list === "arg_attrs"];
    return firstFinding(signatureOf(func)?.[areArguments ? "inputs" : "results"], (type, at) => {
      const sharding = SHARDING.read(signatureSharding(func, list, at));
      const fault = sharding && shardingFault(op, sharding, type);
      if (!fault) return undefined;
      const subject = `the sharding of ${areArguments ? "argument" : "result"} #${at} of @${symbolName(func)}`;
      return faultFinding((areArguments && entryBlock(func)?.args[at]) || op, subject, fault);
    });
  };

function checksOf(name: string): readonly Check[] {
  if (name === "func.func") return [ofSignature("arg_attrs"), ofSignature("res_attrs"), ofResults];
  if (COMPUTATIONS.includes(name)) return [ofComputation, ofResults];
  return name.startsWith("sdy.") ? [ofOwnResult, ofResults] : [ofResults];
}

export const sdySharding = defineRule({
  id: "op/sdy-sharding",
  severity: "error",
  stage: "verifier",
  summary: "A sharding must fit its tensor's rank, and use each axis of an existing mesh at most once.",
  why: "A sharding says along which mesh axes each dimension is split. An axis can split only one of them, and inside a manual computation the manual axes are already used up. Shardy's verifier rejects the rest.",
  references: ["shardy:shardy/dialect/sdy/ir/verifiers.cc"],
  examples: examplePair(shardedExample, '[{"data"}, {"data"}]', '[{"data"}, {"model"}]'),
  checks: checksOf,
});
