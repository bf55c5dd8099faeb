// Holds each operand and result to the type that its slot in the op's definition allows.
import { f32, i1, i32, i64, storageText } from "../../../ast/make-type.ts";
import { dialectOf } from "../../../ast/navigation.ts";
import { elementOf, isShaped, quantizedElementOf, showType } from "../../../ast/type-queries.ts";
import type { Type } from "../../../ast/types.ts";
import { append } from "../../../collections/append.ts";
import { memoize } from "../../../collections/memoize.ts";
import { counted, orList } from "../../../diagnostics/wording.ts";
import { boundSlots, valuesOf } from "../../../dialects/bind.ts";
import type { TypeConstraint } from "../../../dialects/constraints.ts";
import { allowedElements, describeConstraint } from "../../../dialects/describe.ts";
import { allowsElement, type Ignored, satisfies, testsShape } from "../../../dialects/evaluate-type.ts";
import { inBounds } from "../../../dialects/logic.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import type { OpFacts, ValueSlot } from "../../../dialects/table.ts";
import { causeOf } from "../cause.ts";
import { groupOf, type RuleGroup } from "../group.ts";
import type { Violation } from "./mismatch.ts";
import { elementFixes, elementRemedy } from "./remedies.ts";

/** TFLite's definitions give a slot a second type, for what its runtime has kernels for. */
type Level = "type" | "runtimeType";

export interface RefusedType extends Violation {
  readonly at: Part;
}

function strayZeroPoint(subject: string, { type }: Part): Violation | undefined {
  const { storage, zeroPoints = [] } = quantizedElementOf(type) ?? {};
  const point = storage && zeroPoints.find((each) => !inBounds(each, storage));
  if (!storage || point === undefined) return undefined;
  return {
    aspect: "zero-point",
    message: `${subject} has the zero point ${point}, outside the range of its storage ${storageText(storage)}, ${storage.min} to ${storage.max}`,
    help: "quantize again over a range that includes 0, or choose the storage type that the zero point was made for",
  };
}

function strayAxis(subject: string, { type, shape = [] }: Part): Violation {
  const { axis = 0, scales = [] } = quantizedElementOf(type) ?? {};
  const size = shape[axis];
  const aspect = "quantized-axis";
  if (size === undefined) {
    const message = `${subject} is quantized along axis ${axis}, but has rank ${shape.length}`;
    return { aspect, message, help: "quantize along an axis that the tensor has, or per tensor" };
  }
  const message = `${subject} has ${counted(scales.length, "scale")} for axis ${axis}, whose size is ${size}`;
  return { aspect, message, help: `give ${counted(size, "scale")}, or name the axis that these belong to` };
}

const testsContent: Ignored = (test) => testsShape(test) || (typeof test === "object" && "element" in test);

/** The element type, where that is what the constraint refuses, and not the kind of type around it. */
function refusedElement(constraint: TypeConstraint, type: Type): Type | undefined {
  const kindFits = isShaped(type)
    ? satisfies(constraint, type, testsContent) !== false
    : type.kind !== "tuple" && [f32, i1, i32, i64].some((scalar) => satisfies(constraint, scalar));
  return kindFits && !allowsElement(constraint, elementOf(type)) ? elementOf(type) : undefined;
}

/** Finds out why a constraint refuses a type, by leaving out some of its tests. `must` introduces what is allowed. */
function explain(part: Part, constraint: TypeConstraint, must: string): Violation {
  const { op, type } = part;
  const subject = `${part.name} of ${op.name}`;
  const passesWithout = (...tests: string[]) =>
    satisfies(constraint, type, (test) => typeof test === "string" && tests.includes(test)) !== false;
  if (passesWithout("axis-fits")) return strayAxis(subject, part);
  const zeroPoint = passesWithout("axis-fits", "zero-points-fit") && strayZeroPoint(subject, part);
  if (zeroPoint) return zeroPoint;

  const element = refusedElement(constraint, type);
  const allowed = element && allowedElements(constraint);
  if (element && allowed) {
    const label = `has element type ${showType(element)}`;
    return {
      aspect: "element",
      group: groupOf(op.name, type),
      message: `${subject} ${label}, but ${must} ${orList(allowed)}`,
      label,
      help: elementRemedy(part, constraint, element),
    };
  }
  const ofShape = satisfies(constraint, type, testsShape) !== false;
  const wanted = describeConstraint(constraint, type.kind === "tuple");
  const verb = part.place.role === "result" ? "declare it as" : ofShape ? "reshape it to" : "pass";
  const message = `${subject} is ${showType(type)}, but ${must} ${wanted}`;
  return { aspect: ofShape ? "rank" : "kind", message, help: `${verb} ${wanted}` };
}

const explanations = memoize((_: ValueSlot) => memoize((_: Type) => new Map<string, Violation>()));

/** One cast can make thousands of ops fail alike, and explaining is slow. The key holds all else that `explain` reads. */
function explainOnce(part: Part, slot: ValueSlot, level: Level): Violation {
  const known = explanations(slot)(part.type);
  const key = `${level} ${part.op.name} ${part.name} ${part.op.operand(0).element?.text}`;
  const must = level === "type" ? "must be" : "the TFLite runtime takes";
  const violation = known.get(key) ?? explain(part, slot[level] ?? "any", must);
  known.set(key, violation);
  return violation;
}

/** The element type, without the scales that differ from one value to the next. */
function kindOfElement(type: Type): string {
  const storage = quantizedElementOf(type)?.storage;
  return storage ? `quantized ${storageText(storage)}` : elementOf(type).text;
}

/** One wrong type that runs through several operands and the result is one mistake, shown on the first of them. */
export function refusedTypes(op: OpView, level: Level = "type"): RefusedType[] {
  const refused = new Map<string, RefusedType>();
  const alike = new Map<string, Part[]>();
  for (const side of ["operand", "result"] as const) {
    const slots = (op.facts && boundSlots(op, op.facts, side)) ?? [];
    for (const [index, part] of valuesOf(op, side).entries()) {
      const slot = slots[index];
      if (!slot?.[level] || satisfies(slot[level], part.type) !== false) continue;
      const violation = explainOnce(part, slot, level);
      const mistake = `${violation.aspect} ${kindOfElement(part.type)}`;
      append(alike, mistake, part);
      if (refused.has(mistake)) continue;
      // A file may have a million of these, and spreading the violation would take most of their time.
      const { aspect, group, message, label, help } = violation;
      const cause = aspect === "element" ? causeOf(part) : undefined;
      const fix = aspect === "element" ? elementFixes(part, slot[level], alike.get(mistake) ?? []) : undefined;
      refused.set(mistake, { aspect, group, message, label, help, at: part, cause, fix });
    }
  }
  return [...refused.values()];
}

/** The operands and results that their slots refuse for one reason. */
export const refusedFor = (op: OpView, aspect: Violation["aspect"], group?: RuleGroup): RefusedType[] =>
  op.once(refusedTypes).filter((each) => each.aspect === aspect && each.group === group);

/** The definitions of TensorFlow and TFLite put no limit on the parameters of a quantized type. */
export const mayLimitQuantizedTypes = (_: OpFacts, name: string): boolean => !dialectOf(name).startsWith("tf");
