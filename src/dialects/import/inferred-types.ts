import type { Reference, Relation, RelationTest } from "../constraints.ts";
import type { SyntaxElement, TypeSource, ValueGroup } from "../syntax-elements.ts";
import type { OpFacts, ValueSlot } from "../table.ts";

interface Typed {
  readonly slot: ValueSlot;
  readonly group: Exclude<ValueGroup, string>;
}

/** The tests that must always hold, rather than as one of several alternatives. */
function unconditional(relation: Relation): RelationTest[] {
  if (typeof relation === "string" || "anyOf" in relation || "not" in relation) return [];
  return "allOf" in relation ? relation.allOf.flatMap(unconditional) : [relation];
}

function refersTo(reference: Reference, { slot, group }: Typed): boolean {
  return "named" in reference ? reference.named === slot.name : JSON.stringify(reference) === JSON.stringify(group);
}

function sourceOf(wanted: Typed, known: readonly Typed[], facts: OpFacts): TypeSource | undefined {
  if (wanted.slot.buildable) return { fixed: wanted.slot.buildable };
  // A slot that may be empty is the last choice to copy a type from.
  const models = known.toSorted((a, b) => Number("arity" in a.slot) - Number("arity" in b.slot));
  const like = (matches: (model: Typed) => boolean) => models.find(matches)?.group;

  if (facts.traits.includes("SameOperandsAndResultType") && models[0]) return { like: models[0].group };
  const otherOperand = like(({ group }) => "operand" in group);
  if (facts.traits.includes("SameTypeOperands") && "operand" in wanted.group && otherOperand)
    return { like: otherOperand };

  for (const relation of facts.relations.flatMap(unconditional)) {
    if ("same" in relation && relation.same === "type" && relation.of.some((each) => refersTo(each, wanted))) {
      const model = like((each) => relation.of.some((reference) => refersTo(reference, each)));
      if (model) return { like: model };
      const attribute = facts.attributes.find(({ name }) =>
        relation.of.some((each) => "named" in each && each.named === name),
      );
      if (attribute) return { attribute: attribute.name };
    }
    if ("derive" in relation && refersTo(relation.to, wanted)) {
      const model = like((each) => refersTo(relation.from, each));
      if (model && relation.derive === "i1") return { like: model, boolean: true };
      if (model && relation.derive === "element") return { elementOf: model };
    }
  }
  const isConstant = facts.traits.includes("ConstantLike") && facts.attributes.some(({ name }) => name === "value");
  return isConstant && "result" in wanted.group ? { attribute: "value" } : undefined;
}

/** Steps that work out the types which a format does not write. A type that nothing determines stays unknown. */
export function inferenceSteps(facts: OpFacts, written: readonly ValueGroup[]): SyntaxElement[] {
  const all: Typed[] = [
    ...facts.operands.map((slot, operand) => ({ slot, group: { operand } })),
    ...facts.results.map((slot, result) => ({ slot, group: { result } })),
  ];
  const isWritten = (each: Typed) =>
    written.some((group) =>
      typeof group === "string" ? group === ("operand" in each.group ? "operands" : "results") : refersTo(group, each),
    );
  // A type can be copied only from a slot whose own types are written in the text.
  const known = all.filter((each) => written.some((group) => typeof group !== "string" && refersTo(group, each)));
  const missing = new Set(all.filter((each) => !isWritten(each)));
  const wholeList = written.find((group) => typeof group === "string");
  const steps: SyntaxElement[] = [];
  for (let before = -1; before !== steps.length; ) {
    before = steps.length;
    for (const wanted of missing) {
      const sameAsList = wholeList && facts.traits.includes("SameOperandsAndResultType");
      const from = sameAsList ? { like: wholeList } : sourceOf(wanted, known, facts);
      if (!from) continue;
      steps.push({ kind: "infer", of: wanted.group, from });
      known.push(wanted);
      missing.delete(wanted);
    }
  }
  return steps;
}
