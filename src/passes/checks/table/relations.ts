// Explains the relations of an op's definition that do not hold.

import { dimensionText } from "../../../ast/make-type.ts";
import { typesOf } from "../../../ast/navigation.ts";
import { elementOf, showType, showTypes } from "../../../ast/type-queries.ts";
import type { Measure, Reference, Relation, RelationTest } from "../../../dialects/constraints.ts";
import { describeConstraint } from "../../../dialects/describe.ts";
import { allowsElement, satisfies } from "../../../dialects/evaluate-type.ts";
import { alternatives, conjuncts } from "../../../dialects/logic.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import { areAlike, derivedTypes, holds, lengthOf, measure, partsOf } from "../../../dialects/relations.ts";
import type { OpFacts } from "../../../dialects/table.ts";
import { blamesFirst } from "../blame.ts";
import { groupOf, type RuleGroup } from "../group.ts";
import { elementMismatch, elementOfMismatch, shapeMismatch, typeMismatch, type Violation } from "./mismatch.ts";
import { brokenTraits, relatesTypes } from "./traits.ts";

type Test<Field extends string> = Extract<RelationTest, Record<Field, unknown>>;

const typesText = (parts: readonly Part[]) => showTypes(typesOf(parts));

/**
 * The test that best explains why a relation fails. Among alternatives, a guard such as "it is unranked" explains
 * nothing. So a comparison of two values is preferred, and otherwise the alternative that came nearest to holding.
 */
function failedTest(relation: Relation, op: OpView): Relation {
  const attempts = alternatives(relation).map((alternative) => {
    const parts = conjuncts(alternative);
    const progress = parts.findIndex((part) => holds(part, op) === false);
    const failed = parts[progress] ?? alternative;
    return { progress, test: failed === relation ? failed : failedTest(failed, op) };
  });
  const comparing = attempts.find(({ test }) => typeof test === "object" && "same" in test);
  return (comparing ?? attempts.reduce((best, each) => (each.progress >= best.progress ? each : best))).test;
}

function unlikeParts(op: OpView, { same, of }: Test<"same">): Violation | undefined {
  const parts = of.flatMap((reference) => partsOf(op, reference));
  const [first, ...others] = parts;
  const other = first && others.find((part) => areAlike(first, part, same) === false);
  if (!first || !other) return undefined;
  // A result is derived from the operands, so it is the one that is reported.
  const isDerived = first.place.role === "result" && other.place.role !== "result";
  const [model, culprit] = isDerived || blamesFirst(parts, other) ? [other, first] : [first, other];
  if (same === "length") {
    const message = `${culprit.name} of ${op.name} has length ${lengthOf(culprit)}, but ${model.name} has ${lengthOf(model)}`;
    return { aspect: "shape", at: culprit, message, help: "give each of them one entry for each dimension" };
  }
  if (same === "element" || same === "storage") return elementMismatch(model, culprit);
  if (same === "tf-cast") return typeMismatch(model, culprit, "match");
  if (same === "tf-broadcast") return typeMismatch(model, culprit, "broadcast");
  if (same === "type") return typeMismatch(model, culprit);
  return shapeMismatch(model, culprit, same === "rank" ? "be of one rank" : "be the same");
}

function refusedPart(op: OpView, { value, is }: Test<"is">): Violation | undefined {
  const part = partsOf(op, value).find(({ type }) => satisfies(is, type) === false);
  if (!part) return undefined;
  const ofElement = !allowsElement(is, elementOf(part.type));
  const wanted = describeConstraint(is, ofElement);
  return {
    ...(ofElement ? { aspect: "element", group: groupOf(op.name, part.type) } : { aspect: "rank" }),
    at: part,
    message: `${part.name} of ${op.name} is ${showType(part.type)}, but must be ${wanted}${ofElement ? " to go with the other types" : ""}`,
    help: `make it ${wanted}`,
  };
}

const OPERATOR_WORDS = { "==": "", "<=": "at most ", ">=": "at least ", "<": "less than ", ">": "more than " };

function referenceOf(what: Exclude<Measure, number>): [string, Reference] {
  if ("rank" in what) return ["the rank", what.rank];
  if ("squeezedRank" in what) return ["the number of dimensions larger than 1", what.squeezedRank];
  return "elements" in what ? ["the number of elements", what.elements] : [`dimension ${what.axis}`, what.size];
}

function failedComparison(op: OpView, { compare: [left, operator, right] }: Test<"compare">): Violation {
  const locate = (what: Measure) => {
    const [quantity, reference] = typeof what === "number" ? [] : referenceOf(what);
    const [part] = reference ? partsOf(op, reference) : [];
    return { part, name: part && `${quantity} of ${part.name}`, size: dimensionText(measure(op, what) ?? 0) };
  };
  const [found, wanted] = [locate(left), locate(right)];
  const limit = `${OPERATOR_WORDS[operator]}${wanted.size}`;
  return {
    aspect: "shape",
    at: found.part,
    message: `in ${op.name}, ${found.name} is ${found.size}, but must be ${limit}${wanted.name ? `, ${wanted.name}` : ""}`,
    help: `make ${found.name} ${limit}`,
  };
}

const failedBroadcast = (op: OpView, { broadcast, maxRank }: Test<"broadcast">): Violation => ({
  aspect: "shape",
  message: `the operands ${typesText(broadcast.flatMap((each) => partsOf(op, each)))} of ${op.name} must have one shape, or broadcast within rank ${maxRank}`,
  help: "broadcast them to one shape first, or reshape them to a lower rank",
});

function wrongDerivedTypes(op: OpView, { derive, from, to }: Test<"derive">): Violation | undefined {
  const [source] = partsOf(op, from);
  const parts = partsOf(op, to);
  const wanted = derivedTypes(derive, source?.type, parts.length);
  if (!source || !wanted) return undefined;
  const culprit = parts.find(({ type }, at) => type.text !== wanted[at]?.text);
  if (derive === "element") return culprit && elementOfMismatch(source, culprit);
  const what = derive === "inputs" ? "arguments" : "results";
  return {
    aspect: "element",
    group: "op",
    at: culprit,
    message: `${op.name} has the ${what} ${typesText(parts)}, but ${source.name} calls for ${showTypes(wanted)}`,
    help: `give the ${what} the types ${showTypes(wanted)}`,
  };
}

function explain(test: Relation, op: OpView): Violation | undefined {
  if (typeof test === "string") return undefined;
  if ("same" in test) return unlikeParts(op, test);
  if ("is" in test) return refusedPart(op, test);
  if ("compare" in test) return failedComparison(op, test);
  if ("broadcast" in test) return failedBroadcast(op, test);
  return "derive" in test ? wrongDerivedTypes(op, test) : undefined;
}

const ruledOut = (op: OpView): Violation => ({
  aspect: "element",
  group: "op",
  message: `the operands ${typesText(op.operands)} and the results ${typesText(op.results)} of ${op.name} are a combination that its definition rules out`,
  help: "see the traits in the op's definition",
});

export const brokenRelations = (op: OpView, relations: readonly Relation[] = []): Violation[] =>
  relations
    .filter((relation) => holds(relation, op) === false)
    .map((relation) => explain(failedTest(relation, op), op) ?? ruledOut(op));

const allDisagreements = (op: OpView) => [...brokenTraits(op), ...brokenRelations(op, op.facts?.relations)];

/** Traits and relations overlap, so one wrong type breaks several. Only the first of an aspect is reported. */
export const disagreementIn = (op: OpView, aspect: Violation["aspect"], group?: RuleGroup): Violation | undefined =>
  op.once(allDisagreements).find((each) => each.aspect === aspect && each.group === group);

export const tiesTypes = (facts: OpFacts): boolean => facts.relations.length > 0 || facts.traits.some(relatesTypes);
