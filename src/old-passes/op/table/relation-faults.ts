import { dimensionText, unknownType } from "../../../ast/make-type.ts";
import { elementOf, showType, showTypes } from "../../../ast/type-queries.ts";
import type { Measure, Reference, Relation, RelationTest } from "../../../dialects/constraints.ts";
import { describeConstraint } from "../../../dialects/describe.ts";
import {
  areAlike,
  derivedTypes,
  holds,
  type Item,
  itemsOf,
  measure,
  type Scope,
} from "../../../dialects/evaluate-relation.ts";
import { allowsElement, satisfies } from "../../../dialects/evaluate-type.ts";
import { alternatives, conjuncts } from "../../../dialects/logic.ts";
import { groupOf } from "../rule-group.ts";
import { elementMismatch, inBlameOrder, shapeMismatch, type TypedItem, typeMismatch } from "./mismatch.ts";
import { type Fault, nameOf, partOf } from "./table-rule.ts";

type Test<Field extends string> = Extract<RelationTest, Record<Field, unknown>>;

const typed = (item: Item): TypedItem => ({ ...item, type: item.type ?? unknownType });

/**
 * The test that best explains why a relation fails. Of alternatives, the guards in front ("it is unranked, or…") say
 * least: a comparison of two values wins, and else the alternative that came nearest to holding.
 */
function culpritOf(relation: Relation, scope: Scope): Relation {
  const attempts = alternatives(relation).map((alternative) => {
    const parts = conjuncts(alternative);
    const progress = parts.findIndex((part) => holds(part, scope) === false);
    const failed = parts[progress] ?? alternative;
    return { progress, test: failed === relation ? failed : culpritOf(failed, scope) };
  });
  const comparing = attempts.find(({ test }) => typeof test === "object" && "same" in test);
  return (comparing ?? attempts.reduce((best, each) => (each.progress >= best.progress ? each : best))).test;
}

function likenessFault(scope: Scope, { same, of }: Test<"same">): Fault | undefined {
  const [first, ...others] = of.flatMap((reference) => itemsOf(scope, reference));
  const other = first && others.find((item) => areAlike(first, item, same) === false);
  if (!first || !other) return undefined;
  const [model, culprit] = inBlameOrder(typed(first), typed(other));
  if ("length" in model && "length" in culprit && same === "length") {
    return {
      rule: "op/shape",
      op: scope.op,
      part: partOf(culprit),
      message: `${nameOf(scope, culprit)} of ${scope.op.name} has length ${culprit.length}, but ${nameOf(scope, model)} has ${model.length}`,
      help: "give each of them one entry for each dimension",
    };
  }
  if (same === "element" || same === "storage") return elementMismatch(scope, model, culprit);
  if (same === "tf-cast") return typeMismatch(scope, model, culprit);
  if (same === "tf-broadcast") return typeMismatch(scope, model, culprit, "broadcast");
  if (same === "type") return typeMismatch(scope, model, culprit, "be the same");
  return shapeMismatch(scope, model, culprit, same === "rank" ? "be of one rank" : "be the same");
}

function claimFault(scope: Scope, { value, is }: Test<"is">): Fault | undefined {
  const item = itemsOf(scope, value)
    .map(typed)
    .find(({ type }) => satisfies(is, type) === false);
  if (!item) return undefined;
  const { op } = scope;
  const ofElement = !allowsElement(is, elementOf(item.type));
  const wanted = describeConstraint(is, ofElement);
  return {
    rule: ofElement ? `${groupOf(op.name, item.type)}/same-type` : "op/rank",
    op,
    part: partOf(item),
    message: `${nameOf(scope, item)} of ${op.name} is ${showType(item.type)}, but must be ${wanted}${ofElement ? " to go with the other types" : ""}`,
    help: `make it ${wanted}`,
  };
}

const OPERATOR_WORDS = { "==": "", "<=": "at most ", ">=": "at least ", "<": "less than ", ">": "more than " };

function referenceOf(what: Exclude<Measure, number>): [string, Reference] {
  if ("rank" in what) return ["the rank", what.rank];
  if ("squeezedRank" in what) return ["the number of dimensions larger than 1", what.squeezedRank];
  return "elements" in what ? ["the number of elements", what.elements] : [`dimension ${what.axis}`, what.size];
}

function comparisonFault(scope: Scope, { compare: [left, operator, right] }: Test<"compare">): Fault {
  const locate = (what: Measure) => {
    const [aspect, reference] = typeof what === "number" ? [] : referenceOf(what);
    const [item] = reference ? itemsOf(scope, reference) : [];
    return {
      item,
      name: item && `${aspect} of ${nameOf(scope, item)}`,
      size: dimensionText(measure(scope, what) ?? 0),
    };
  };
  const [found, wanted] = [locate(left), locate(right)];
  const limit = `${OPERATOR_WORDS[operator]}${wanted.size}`;
  return {
    rule: "op/shape",
    op: scope.op,
    part: found.item && partOf(found.item),
    message: `in ${scope.op.name}, ${found.name} is ${found.size}, but must be ${limit}${wanted.name ? `, ${wanted.name}` : ""}`,
    help: `make ${found.name} ${limit}`,
  };
}

function broadcastFault(scope: Scope, { broadcast, maxRank }: Test<"broadcast">): Fault {
  const types = broadcast.flatMap((reference) => itemsOf(scope, reference)).map((item) => typed(item).type);
  return {
    rule: "op/shape",
    op: scope.op,
    message: `the operands ${showTypes(types)} of ${scope.op.name} must have one shape, or broadcast within rank ${maxRank}`,
    help: "broadcast them to one shape first, or reshape them to a lower rank",
  };
}

function derivationFault(scope: Scope, { derive, from, to }: Test<"derive">): Fault | undefined {
  const [source] = itemsOf(scope, from);
  const wanted = derivedTypes(derive, source?.type);
  if (!source || !wanted) return undefined;
  const items = itemsOf(scope, to).map(typed);
  const culprit = items.find(({ type }, at) => type.text !== wanted[at]?.text);
  const what = derive === "inputs" ? "arguments" : "results";
  return {
    rule: "op/same-type",
    op: scope.op,
    part: culprit && partOf(culprit),
    message: `${scope.op.name} has the ${what} ${showTypes(items.map(({ type }) => type))}, but ${nameOf(scope, source)} calls for ${showTypes(wanted)}`,
    help: `give the ${what} the types ${showTypes(wanted)}`,
  };
}

function testFault(test: Relation, scope: Scope): Fault | undefined {
  if (typeof test === "string") return undefined;
  if ("same" in test) return likenessFault(scope, test);
  if ("is" in test) return claimFault(scope, test);
  if ("compare" in test) return comparisonFault(scope, test);
  if ("broadcast" in test) return broadcastFault(scope, test);
  return "derive" in test ? derivationFault(scope, test) : undefined;
}

export function relationFaults(scope: Scope, relations: readonly Relation[]): Fault[] {
  const { op } = scope;
  return relations
    .filter((relation) => holds(relation, scope) === false)
    .map(
      (relation) =>
        testFault(culpritOf(relation, scope), scope) ?? {
          rule: "op/same-type",
          op,
          message: `the operands ${showTypes(op.operands.map(({ type }) => type))} and the results ${showTypes(op.results.map(({ type }) => type))} of ${op.name} are a combination that its definition rules out`,
          help: "see the traits in the op's definition",
        },
    );
}
