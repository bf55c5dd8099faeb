import { shapedType } from "../../../ast/make-type.ts";
import { typesDiffer } from "../../../ast/type-difference.ts";
import { compatibleShapes, elementOf, isShaped, shapeOf, showType, withoutRef } from "../../../ast/type-queries.ts";
import { DYNAMIC, type Shape, type Type } from "../../../ast/types.ts";
import { counted } from "../../../diagnostics/wording.ts";
import { type Scope, type ValueItem, valueItems } from "../../../dialects/evaluate-relation.ts";
import { compatibleElementsForHlo, compatibleForHlo } from "../../../dialects/hlo-compatibility.ts";
import { broadcastShapes } from "../../../dialects/shapes.ts";
import type { Trait } from "../../../dialects/table.ts";
import { castCompatible } from "../../../dialects/tf-compatibility.ts";
import { elementMismatch, shapeMismatch, typeMismatch } from "./mismatch.ts";
import { type Fault, nameOf, partOf } from "./table-rule.ts";

/** The operands and results whose types are known. */
interface Values {
  readonly scope: Scope;
  readonly operands: readonly ValueItem[];
  readonly results: readonly ValueItem[];
  readonly all: readonly ValueItem[];
}

type Agree = (a: Type, b: Type) => boolean;
type Mismatch = (scope: Scope, model: ValueItem, culprit: ValueItem) => Fault;

const sameType: Agree = (a, b) => !typesDiffer(a, b);
// A dialect's own type may have a shape and elements of its own.
const eitherIsOpaque: Agree = (a, b) => a.kind === "opaque" || b.kind === "opaque";
const sameElements: Agree = (a, b) => eitherIsOpaque(a, b) || sameType(elementOf(a), elementOf(b));
const sameData: Agree = (a, b) => sameType(withoutRef(elementOf(a)), withoutRef(elementOf(b)));
const sameEncoding: Agree = (a, b) =>
  !isShaped(a) || !isShaped(b) || !a.shape || !b.shape || !a.encoding === !b.encoding;
const exactMismatch: Mismatch = (scope, model, culprit) => typeMismatch(scope, model, culprit, "be the same");

/** The first value is the model, unless it alone is the odd one out. */
function allAgree(scope: Scope, items: readonly ValueItem[], agree: Agree, mismatch: Mismatch): Fault | undefined {
  const [first, second] = items;
  const other = first && items.find((item) => !agree(first.type, item.type));
  if (!first || !other) return undefined;
  const isOdd = other === second && other.side === "operand" && items.length > 2;
  return isOdd && items.every((item) => item === first || agree(other.type, item.type))
    ? mismatch(scope, other, first)
    : mismatch(scope, first, other);
}

/** Each size must match the first static size on its axis. */
function shapesAgree(scope: Scope, items: readonly ValueItem[]): Fault | undefined {
  const bothOrNeither: Agree = (a, b) => isShaped(a) === isShaped(b) || eitherIsOpaque(a, b);
  const ranked = items.filter((item) => shapeOf(item.type));
  const fault = allAgree(scope, items, bothOrNeither, shapeMismatch) ?? ranksAgree(scope, ranked, "match");
  if (fault) return fault;
  const models: ValueItem[] = [];
  for (const item of ranked) {
    for (const [axis, size] of (shapeOf(item.type) ?? []).entries()) {
      if (size === DYNAMIC) continue;
      const model = models[axis] ?? item;
      if (shapeOf(model.type)?.[axis] !== size) return shapeMismatch(scope, model, item);
      models[axis] = model;
    }
  }
  return undefined;
}

function ranksAgree(scope: Scope, items: readonly ValueItem[], demand: string): Fault | undefined {
  const ranked = items.filter((item) => shapeOf(item.type));
  const agree: Agree = (a, b) => shapeOf(a)?.length === shapeOf(b)?.length;
  return allAgree(scope, ranked, agree, (_, model, culprit) => shapeMismatch(scope, model, culprit, demand));
}

function broadcasts({ scope, operands, results }: Values): Fault | undefined {
  const ranked = operands.filter((item) => shapeOf(item.type));
  let common: Shape = [];
  for (const item of ranked) {
    const shape = shapeOf(item.type) ?? [];
    const next = broadcastShapes(common, shape);
    const model = next ? undefined : ranked.find((other) => !broadcastShapes(shapeOf(other.type) ?? [], shape));
    if (!next) return model && shapeMismatch(scope, model, item, "broadcast");
    common = next;
  }
  // An unranked operand may add dimensions in front, so upstream compares only the last ones.
  const fits = (shape: Shape | undefined) =>
    compatibleShapes(common, shape?.slice(Math.max(0, shape.length - common.length)));
  const result = results.find((item) => !fits(shapeOf(item.type)));
  if (!result) return undefined;
  const wanted = showType(shapedType("tensor", common, elementOf(result.type)));
  return {
    rule: "op/shape",
    op: scope.op,
    part: partOf(result),
    message: `${nameOf(scope, result)} of ${scope.op.name} is ${showType(result.type)}, but its operands broadcast to ${wanted}`,
    help: `declare it as ${wanted}`,
  };
}

function elementwise({ scope, operands, results, all }: Values): Fault | undefined {
  const isMapped = ({ type }: ValueItem) => type.kind === "tensor" || type.kind === "vector";
  const mapped = all.filter(isMapped);
  const [model] = mapped;
  const complete = operands.length === scope.op.operands.length;
  const scalar =
    results.find((item) => !isMapped(item)) ?? (complete && !operands.some(isMapped) ? operands[0] : undefined);
  if (model && scalar) return shapeMismatch(scope, model, scalar);
  const sameKind: Agree = (a, b) => a.kind === b.kind && !shapeOf(a) === !shapeOf(b);
  return allAgree(scope, mapped, sameKind, shapeMismatch) ?? shapesAgree(scope, mapped);
}

function pairwise({ scope, operands, results }: Values, agree: Agree, mismatch: Mismatch): Fault | undefined {
  const { op } = scope;
  if (op.operands.length !== op.results.length) {
    const message = `${op.name} has ${counted(op.results.length, "result")} for ${counted(op.operands.length, "operand")}`;
    return { rule: "op/shape", op, message, help: "declare one result for each operand" };
  }
  const byIndex = new Map(operands.map((item) => [item.index, item]));
  for (const result of results) {
    const operand = byIndex.get(result.index);
    if (operand && !agree(operand.type, result.type)) return mismatch(scope, operand, result);
  }
  return undefined;
}

function sameOrRef({ scope, operands, results, all }: Values): Fault | undefined {
  const [result] = results;
  const operand = result && operands.find((item) => !castCompatible(item.type, result.type, true));
  return operand ? typeMismatch(scope, operand, result) : shapesAgree(scope, all);
}

const TRAIT_CHECKS: Partial<Record<Trait, (values: Values) => Fault | undefined>> = {
  SameTypeOperands: ({ scope, operands }) => allAgree(scope, operands, sameType, exactMismatch),
  SameOperandsElementType: ({ scope, operands }) => allAgree(scope, operands, sameElements, elementMismatch),
  SameOperandsAndResultElementType: ({ scope, all }) => allAgree(scope, all, sameElements, elementMismatch),
  SameOperandsAndResultType: ({ scope, all }) =>
    allAgree(scope, all, (a, b) => sameType(elementOf(a), elementOf(b)), elementMismatch) ??
    shapesAgree(scope, all) ??
    allAgree(scope, all, sameEncoding, exactMismatch),
  SameOperandsShape: ({ scope, operands }) => shapesAgree(scope, operands),
  SameOperandsAndResultShape: ({ scope, all }) => shapesAgree(scope, all),
  SameOperandsAndResultRank: ({ scope, all }) => ranksAgree(scope, all, "be of one rank"),
  Elementwise: elementwise,
  ResultsBroadcastableShape: broadcasts,
  SameOperandsAndResultElementTypeResolveRef: ({ scope, all }) => allAgree(scope, all, sameData, elementMismatch),
  SameOperandsAndResultTypeResolveRef: ({ scope, all }) =>
    allAgree(scope, all, sameData, elementMismatch) ?? shapesAgree(scope, all),
  OperandsSameAsResultsTypeOrRef: sameOrRef,
  CompatibleOperandsElementType: ({ scope, operands }) =>
    allAgree(scope, operands, compatibleElementsForHlo, elementMismatch),
  CompatibleOperandsAndResultElementType: ({ scope, all }) =>
    allAgree(scope, all, compatibleElementsForHlo, elementMismatch),
  CompatibleOperandsAndResultType: ({ scope, all }) =>
    allAgree(scope, all, compatibleElementsForHlo, elementMismatch) ??
    shapesAgree(scope, all) ??
    allAgree(scope, all, compatibleForHlo, shapeMismatch),
  PairwiseSameOperandAndResultType: (values) => pairwise(values, sameType, exactMismatch),
  PairwiseSameOperandAndResultElementType: (values) => pairwise(values, sameElements, elementMismatch),
};

export const relatesTypes = (trait: Trait): boolean => trait in TRAIT_CHECKS;

export function traitFaults(scope: Scope): Fault[] {
  const isKnown = ({ type }: ValueItem) => elementOf(type).kind !== "unknown";
  const operands = valueItems(scope.op, "operand").filter(isKnown);
  const results = valueItems(scope.op, "result").filter(isKnown);
  const values = { scope, operands, results, all: [...operands, ...results] };
  return scope.facts.traits.flatMap((trait) => TRAIT_CHECKS[trait]?.(values) ?? []);
}
