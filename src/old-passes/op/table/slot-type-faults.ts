import { typeCauseOf } from "../../../analysis/type-origin.ts";
import { f32, i1, i32, i64, storageText } from "../../../ast/make-type.ts";
import type { Operation } from "../../../ast/operation.ts";
import { elementOf, isShaped, quantizedElementOf, shapeOf, showType } from "../../../ast/type-queries.ts";
import type { Type } from "../../../ast/types.ts";
import { memoize } from "../../../collections/memoize.ts";
import { counted, orList } from "../../../diagnostics/wording.ts";
import { boundSlots, valuesOf } from "../../../dialects/bind.ts";
import type { TypeConstraint } from "../../../dialects/constraints.ts";
import { allowedElements, describeConstraint } from "../../../dialects/describe.ts";
import type { Scope, ValueItem } from "../../../dialects/evaluate-relation.ts";
import { allowsElement, type Ignored, satisfies, testsShape } from "../../../dialects/evaluate-type.ts";
import { inBounds } from "../../../dialects/logic.ts";
import type { ValueSlot } from "../../../dialects/table.ts";
import { oncePerOp } from "../once-per-op.ts";
import { groupOf } from "../rule-group.ts";
import { elementRemedy } from "./remedies.ts";
import { type Check, type Fault, NO_FAULTS, nameOf, partOf } from "./table-rule.ts";

type Level = "type" | "runtimeType";
type Wording = Pick<Fault, "rule" | "message" | "help" | "label">;

function zeroPointFault(subject: string, type: Type): Wording | undefined {
  const { storage, zeroPoints = [] } = quantizedElementOf(type) ?? {};
  const point = storage && zeroPoints.find((each) => !inBounds(each, storage));
  if (!storage || point === undefined) return undefined;
  return {
    rule: "quant/hlo-zero-point",
    message: `${subject} has the zero point ${point}, outside the range of its storage ${storageText(storage)}, ${storage.min} to ${storage.max}`,
    help: "quantize again over a range that includes 0, or choose the storage type that the zero point was made for",
  };
}

function axisFault(subject: string, type: Type): Wording {
  const { axis = 0, scales = [] } = quantizedElementOf(type) ?? {};
  const shape = shapeOf(type) ?? [];
  const size = shape[axis];
  const rule = "quant/hlo-axis";
  if (size === undefined) {
    const message = `${subject} is quantized along axis ${axis}, but has rank ${shape.length}`;
    return { rule, message, help: "quantize along an axis that the tensor has, or per tensor" };
  }
  const message = `${subject} has ${counted(scales.length, "scale")} for axis ${axis}, whose size is ${size}`;
  return { rule, message, help: `give ${counted(size, "scale")}, or name the axis that these belong to` };
}

const testsContent: Ignored = (test) => testsShape(test) || (typeof test === "object" && "element" in test);

/** The element type, where that is what the constraint refuses, and not the kind of type around it. */
function refusedElement(constraint: TypeConstraint, type: Type): Type | undefined {
  const kindFits = isShaped(type)
    ? satisfies(constraint, type, testsContent) !== false
    : type.kind !== "tuple" && [f32, i1, i32, i64].some((scalar) => satisfies(constraint, scalar));
  return kindFits && !allowsElement(constraint, elementOf(type)) ? elementOf(type) : undefined;
}

function wordingOf(
  op: Operation,
  item: ValueItem,
  subject: string,
  constraint: TypeConstraint,
  runtime: boolean,
): Wording {
  const { type } = item;
  const passesWithout = (...tests: string[]) =>
    satisfies(constraint, type, (test) => typeof test === "string" && tests.includes(test)) !== false;
  if (passesWithout("axis-fits")) return axisFault(subject, type);
  const zeroPoint = passesWithout("axis-fits", "zero-points-fit") && zeroPointFault(subject, type);
  if (zeroPoint) return zeroPoint;

  const element = refusedElement(constraint, type);
  const allowed = element && allowedElements(constraint);
  const must = runtime ? "the TFLite runtime takes" : "must be";
  if (element && allowed) {
    const group = groupOf(op.name, type);
    return {
      rule: runtime ? `${group === "quant" ? group : "op"}/tflite-element-type` : `${group}/element-type`,
      message: `${subject} has element type ${showType(element)}, but ${must} ${orList(allowed)}`,
      label: `has element type ${showType(element)}`,
      help: elementRemedy(op, item.side, constraint, element),
    };
  }
  const ofShape = satisfies(constraint, type, testsShape) !== false;
  const wanted = describeConstraint(constraint, type.kind === "tuple");
  return {
    rule: runtime ? "op/tflite-shape" : ofShape ? "op/rank" : "op/type-kind",
    message: `${subject} is ${showType(type)}, but ${must} ${wanted}`,
    help: item.side === "result" ? `declare it as ${wanted}` : ofShape ? `reshape it to ${wanted}` : `pass ${wanted}`,
  };
}

/** The element type, without the scales that differ from one value to the next. */
function kindOfElement(type: Type): string {
  const storage = quantizedElementOf(type)?.storage;
  return storage ? `quantized ${storageText(storage)}` : elementOf(type).text;
}

// One cast can make thousands of ops fail alike.
const wordingsFor = memoize((_: ValueSlot) => memoize((_: Type) => new Map<string, Wording>()));

function slotFault(scope: Scope, item: ValueItem, slot: ValueSlot, level: Level): Fault {
  const { op } = scope;
  const subject = `${nameOf(scope, item)} of ${op.name}`;
  const wordings = wordingsFor(slot)(item.type);
  const wording =
    wordings.get(level + subject) ?? wordingOf(op, item, subject, slot[level] ?? "any", level === "runtimeType");
  wordings.set(level + subject, wording);
  const isTraced = item.side === "operand" && wording.rule.endsWith("element-type");
  return { op, part: partOf(item), cause: isTraced ? typeCauseOf(op.operands[item.index]) : undefined, ...wording };
}

function checkSlots(level: Level): Check {
  return (scope) => {
    let faults = NO_FAULTS;
    // One wrong type that runs through several operands and the result is one mistake.
    let blamed: string[] | undefined;
    for (const side of ["operand", "result"] as const) {
      const slots = boundSlots(scope.op, scope.facts, side) ?? [];
      for (const [index, { type }] of valuesOf(scope.op, side).entries()) {
        const slot = slots[index];
        if (!slot || satisfies(slot[level] ?? "any", type) !== false) continue;
        const element = kindOfElement(type);
        if (blamed?.includes(element)) continue;
        blamed = [...(blamed ?? []), element];
        faults = [...faults, slotFault(scope, { side, index, type }, slot, level)];
      }
    }
    return faults;
  };
}

export const checkSlotTypes = oncePerOp(checkSlots("type"));
export const checkRuntimeSlotTypes = oncePerOp(checkSlots("runtimeType"));
