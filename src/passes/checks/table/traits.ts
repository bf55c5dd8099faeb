// The traits by which a definition ties the types of an op's operands and results together.

import { shapedType } from "../../../ast/make-type.ts";
import { compatibleShapes, elementOf, isShaped, shapeOf, showType, withoutRef } from "../../../ast/type-queries.ts";
import { DYNAMIC, type Shape } from "../../../ast/types.ts";
import { counted } from "../../../diagnostics/wording.ts";
import { compatibleElementsForHlo, compatibleForHlo } from "../../../dialects/hlo-compatibility.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import { broadcastShapes } from "../../../dialects/shapes.ts";
import type { Trait } from "../../../dialects/table.ts";
import { castCompatible } from "../../../dialects/tf-compatibility.ts";
import { blamesFirst } from "../blame.ts";
import { firstFinding } from "../combine.ts";
import { reshaping } from "../fixes.ts";
import { type Agreement, identical } from "../type-lists.ts";
import { elementMismatch, type Mismatch, shapeMismatch, typeMismatch, type Violation } from "./mismatch.ts";

/** The operands and results whose types are known. */
interface Values {
  readonly op: OpView;
  readonly operands: readonly Part[];
  readonly results: readonly Part[];
  readonly all: readonly Part[];
}

type TraitCheck = (values: Values) => Violation | undefined;

// A dialect's own type may have a shape and elements of its own.
const eitherIsOpaque: Agreement = (a, b) => a.kind === "opaque" || b.kind === "opaque";
const identicalElements: Agreement = (a, b) => identical(elementOf(a), elementOf(b));
const sameElements: Agreement = (a, b) => eitherIsOpaque(a, b) || identicalElements(a, b);
const sameData: Agreement = (a, b) => identical(withoutRef(elementOf(a)), withoutRef(elementOf(b)));
const sameEncoding: Agreement = (a, b) =>
  !isShaped(a) || !isShaped(b) || !a.shape || !b.shape || !a.encoding === !b.encoding;
const sameRank: Agreement = (a, b) => shapeOf(a)?.length === shapeOf(b)?.length;
const bothOrNeitherShaped: Agreement = (a, b) => isShaped(a) === isShaped(b) || eitherIsOpaque(a, b);
const sameContainer: Agreement = (a, b) => a.kind === b.kind && !shapeOf(a) === !shapeOf(b);
const sameHloShape: Agreement = (a, b) => compatibleForHlo(a, b) || !compatibleElementsForHlo(a, b);

/** The first value is taken to be right, unless all the others agree against it, or it is the better one to convert. */
function allAgree(
  parts: readonly Part[],
  agree: Agreement,
  mismatch: Mismatch = elementMismatch,
): Violation | undefined {
  const [first, second] = parts;
  const other = first && parts.find(({ type }) => !agree(first.type, type));
  if (!first || !other) return undefined;
  const mayBeOutvoted = other === second && other.place.role === "operand" && parts.length > 2;
  const isOutvoted = mayBeOutvoted && parts.every((part) => part === first || agree(other.type, part.type));
  return isOutvoted || blamesFirst(parts, other) ? mismatch(other, first) : mismatch(first, other);
}

function ranksAgree(parts: readonly Part[], demand?: string): Violation | undefined {
  const ranked = parts.filter(({ shape }) => shape);
  return allAgree(ranked, sameRank, (model, culprit) => shapeMismatch(model, culprit, demand));
}

/** Each size must match the first static size on its axis. */
function shapesAgree(parts: readonly Part[]): Violation | undefined {
  const violation = allAgree(parts, bothOrNeitherShaped, shapeMismatch) ?? ranksAgree(parts);
  if (violation) return violation;
  const models: Part[] = [];
  for (const part of parts) {
    for (const [axis, size] of part.shape?.entries() ?? []) {
      if (size === DYNAMIC) continue;
      const model = models[axis] ?? part;
      if (model.size(axis) !== size) return shapeMismatch(model, part);
      models[axis] = model;
    }
  }
  return undefined;
}

const broadcastToResult: TraitCheck = ({ op, operands, results }) => {
  let common: Shape = [];
  for (const operand of operands) {
    const { shape = [] } = operand;
    const next = broadcastShapes(common, shape);
    const model = next ? undefined : operands.find((other) => !broadcastShapes(other.shape ?? [], shape));
    if (!next) return model && shapeMismatch(model, operand, "broadcast");
    common = next;
  }
  // An unranked operand may add dimensions in front, so upstream compares only the last ones.
  const fits = ({ shape }: Part) => compatibleShapes(common, shape?.slice(Math.max(0, shape.length - common.length)));
  const result = results.find((each) => !fits(each));
  if (!result) return undefined;
  const wanted = showType(shapedType("tensor", common, elementOf(result.type)));
  const message = `${result.name} of ${op.name} is ${showType(result.type)}, but its operands broadcast to ${wanted}`;
  return { aspect: "shape", at: result, message, help: `declare it as ${wanted}`, fix: reshaping(result, common) };
};

const isMapped = ({ type }: Part) => type.kind === "tensor" || type.kind === "vector";

const elementwise: TraitCheck = ({ op, operands, results, all }) => {
  const mapped = all.filter(isMapped);
  const onlyScalarOperands = operands.length === op.operands.length && !operands.some(isMapped);
  const scalar = results.find((each) => !isMapped(each)) ?? (onlyScalarOperands ? operands[0] : undefined);
  if (mapped[0] && scalar) return shapeMismatch(mapped[0], scalar);
  return allAgree(mapped, sameContainer, shapeMismatch) ?? shapesAgree(mapped);
};

function pairwise({ operands, results, name }: OpView, agree: Agreement, mismatch: Mismatch): Violation | undefined {
  if (operands.length !== results.length) {
    const message = `${name} has ${counted(results.length, "result")} for ${counted(operands.length, "operand")}`;
    return { aspect: "shape", message, help: "declare one result for each operand" };
  }
  return firstFinding(results, (result, index) => {
    const operand = operands[index];
    const differs = operand?.element && result.element && !agree(operand.type, result.type);
    return differs ? mismatch(operand, result) : undefined;
  });
}

const castsToResult: TraitCheck = ({ operands, results: [result] }) => {
  const operand = result && operands.find(({ type }) => !castCompatible(type, result.type, true));
  return operand && typeMismatch(operand, result, "match");
};

const allShapes: TraitCheck = ({ all }) => shapesAgree(all);
const allData: TraitCheck = ({ all }) => allAgree(all, sameData);
const allHloElements: TraitCheck = ({ all }) => allAgree(all, compatibleElementsForHlo);

const TRAIT_CHECKS: Partial<Record<Trait, readonly TraitCheck[]>> = {
  SameTypeOperands: [({ operands }) => allAgree(operands, identical, typeMismatch)],
  SameOperandsElementType: [({ operands }) => allAgree(operands, sameElements)],
  SameOperandsAndResultElementType: [({ all }) => allAgree(all, sameElements)],
  SameOperandsAndResultType: [
    ({ all }) => allAgree(all, identicalElements),
    ({ all }) => shapesAgree(all) ?? allAgree(all, sameEncoding, typeMismatch),
  ],
  SameOperandsShape: [({ operands }) => shapesAgree(operands)],
  SameOperandsAndResultShape: [allShapes],
  SameOperandsAndResultRank: [({ all }) => ranksAgree(all, "be of one rank")],
  Elementwise: [elementwise],
  ResultsBroadcastableShape: [broadcastToResult],
  SameOperandsAndResultElementTypeResolveRef: [allData],
  SameOperandsAndResultTypeResolveRef: [allData, allShapes],
  OperandsSameAsResultsTypeOrRef: [castsToResult, allShapes],
  CompatibleOperandsElementType: [({ operands }) => allAgree(operands, compatibleElementsForHlo)],
  CompatibleOperandsAndResultElementType: [allHloElements],
  CompatibleOperandsAndResultType: [
    allHloElements,
    ({ all }) => shapesAgree(all) ?? allAgree(all, sameHloShape, shapeMismatch),
  ],
  PairwiseSameOperandAndResultType: [({ op }) => pairwise(op, identical, typeMismatch)],
  PairwiseSameOperandAndResultElementType: [({ op }) => pairwise(op, sameElements, elementMismatch)],
};

export const relatesTypes = (trait: Trait): boolean => trait in TRAIT_CHECKS;

export function brokenTraits(op: OpView): Violation[] {
  const operands = op.operands.filter(({ element }) => element);
  const results = op.results.filter(({ element }) => element);
  const values = { op, operands, results, all: [...operands, ...results] };
  const violations: Violation[] = [];
  for (const trait of op.facts?.traits ?? []) {
    for (const check of TRAIT_CHECKS[trait] ?? []) {
      const violation = check(values);
      if (violation) violations.push(violation);
    }
  }
  return violations;
}
