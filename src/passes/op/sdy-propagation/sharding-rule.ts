import { counted } from "../../../diagnostics/wording.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import { factorName, type ShardingRule } from "../../../dialects/sdy/propagation-attributes.ts";
import { type Fault, firstFault } from "../../checks/sdy/fault.ts";

type Mapping = ShardingRule["operands"][number];

const undeclared = (factors: readonly number[], { sizes }: ShardingRule) =>
  firstFault(factors, (factor) =>
    factor < sizes.length
      ? undefined
      : [`uses the factor ${factorName(factor)}, which has no size`, "declare its size"],
  );

function mappingFault(value: Part, mapping: Mapping, rule: ShardingRule): Fault | undefined {
  const { type, staticShape, name, described } = value;
  if (type.kind === "unknown" || type.kind === "opaque") return undefined;
  if (!staticShape) return [`maps ${described}, which has no static shape`, "drop the rule"];
  if (mapping.length !== staticShape.length) {
    return [`maps ${counted(mapping.length, "dimension")} of ${described}`, "give factors to each of its dimensions"];
  }
  const factors = mapping.flat();
  if (new Set(factors).size < factors.length) return [`uses a factor twice in ${name}`, "use each factor once in it"];
  return (
    undeclared(factors, rule) ??
    firstFault(mapping, (own, at) => {
      if (own.length === 0) return [`gives dimension ${at} of ${name} no factor`, "give it one"];
      const isPadded = own.length > 1 && own.some((factor) => rule.sizes[factor] === 1);
      return isPadded ? [`joins a factor of size 1 to others in dimension ${at} of ${name}`, "drop it"] : undefined;
    })
  );
}

function sideFault(values: readonly Part[], mappings: readonly Mapping[], noun: string, rule: ShardingRule) {
  if (values.length > 0 && values.length === mappings.length) {
    return firstFault(values, (value, at) => mappingFault(value, mappings[at] ?? [], rule));
  }
  const problem = `maps ${counted(mappings.length, noun)}, and the op has ${values.length}`;
  return [problem, `map each ${noun}, of which there must be at least one`] as const;
}

function specialFault(rule: ShardingRule): Fault | undefined {
  const inList = firstFault(rule.special, ([kind, factors]) => {
    const ascends = factors.every((factor, at) => factor > (factors[at - 1] ?? -1));
    return ascends ? undeclared(factors, rule) : [`must list its ${kind} factors in order, once each`, "sort them"];
  });
  if (inList) return inList;
  const exclusive = [...rule.special].flatMap(([kind, factors]) => (kind === "blocked_propagation" ? [] : factors));
  if (new Set(exclusive).size < exclusive.length) {
    return ["has a factor in more than one of reduction, need_replication and permutation", "choose one"];
  }
  const inResults = new Set(rule.results.flat(2));
  const kept = rule.special.get("reduction")?.find((factor) => inResults.has(factor));
  if (kept === undefined) return undefined;
  return [`has the reduction factor ${factorName(kept)} in a result`, "map it only in operands"];
}

function unusedFactor({ operands, results, sizes }: ShardingRule): Fault | undefined {
  const used = new Set([operands, results].flat(3));
  const unused = sizes.findIndex((_, factor) => !used.has(factor));
  return unused < 0 ? undefined : [`declares the factor ${factorName(unused)}, but never uses it`, "drop it"];
}

export const shardingRuleFault = (op: OpView, rule: ShardingRule): Fault | undefined =>
  sideFault(op.operands, rule.operands, "operand", rule) ??
  sideFault(op.results, rule.results, "result", rule) ??
  unusedFactor(rule) ??
  specialFault(rule);
