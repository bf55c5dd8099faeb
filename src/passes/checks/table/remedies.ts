import { complexType, f32, f64, keywordType } from "../../../ast/make-type.ts";
import { dialectOf } from "../../../ast/navigation.ts";
import { dataTypeOf, isQuantizedElement, showType, withoutRef } from "../../../ast/type-queries.ts";
import type { Type } from "../../../ast/types.ts";
import { orList } from "../../../diagnostics/wording.ts";
import type { TypeConstraint } from "../../../dialects/constraints.ts";
import { type Conversions, conversionsFor, isNumber } from "../../../dialects/conversions.ts";
import { allowedElements } from "../../../dialects/describe.ts";
import { allowsElement } from "../../../dialects/evaluate-type.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import type { Fix } from "../../fix.ts";
import { converting, givingElement } from "../fixes.ts";

/** Such as " with tf.Cast", where the op's dialect has an op for that. */
function by(op: OpView, kind: keyof Conversions): string {
  const name = conversionsFor(op.name)?.[kind];
  return name ? ` with ${name}` : "";
}

/** How to turn a value of one element type into another, with `subject` naming it. Undefined where no op does that. */
export function conversionAdvice(op: OpView, subject: string, found: Type, wanted: Type): string | undefined {
  const [from, to] = [withoutRef(found), withoutRef(wanted)];
  if (isNumber(from) && isNumber(to)) return `cast ${subject} to ${showType(to)}${by(op, "cast")}`;
  if (isQuantizedElement(from) && to.kind === "float")
    return `dequantize ${subject} to ${to.text}${by(op, "dequantize")}`;
  if (!isQuantizedElement(to) || !(isQuantizedElement(from) || from.kind === "float")) return undefined;
  return `${isQuantizedElement(from) ? "requantize" : "quantize"} ${subject} to ${showType(to)}${by(op, "quantize")}`;
}

const MOST_OPERANDS_TRIED = 4;
const FLOATS = ["f32", "f64", "bf16", "f16"];
const INTEGERS = ["i32", "i64", "i16", "i8", "ui32", "ui64", "ui8"];

/** The allowed type that is likeliest to hold the same values. */
function nearestAllowed(constraint: TypeConstraint, found: Type): Type | undefined {
  const wide = "width" in found && found.width > 32;
  const complex = [f32, f64].map(complexType);
  const sameKind = found.kind === "integer" ? [wide ? "i64" : "i32", ...INTEGERS] : [wide ? "f64" : "f32"];
  const candidates = [...sameKind, ...FLOATS, ...INTEGERS, "i1"].flatMap((name) => keywordType(name) ?? []);
  // A cast to a real type would drop the imaginary part.
  return (found.kind === "complex" ? complex : [...candidates, ...complex]).find((type) =>
    allowsElement(constraint, type),
  );
}

/** arith and math have an op for each kind of number, such as muli and mulf, and leave complex numbers to a dialect of their own. */
function otherOpFor({ name, dialects }: OpView, found: Type): string | undefined {
  if (!["arith", "math"].includes(dialectOf(name))) return undefined;
  if (found.kind === "complex")
    return "use an op of the complex dialect, or split the value with complex.re and complex.im";
  const stem = name.replace(/(?:si|ui|i|f)$/, "");
  const others = ["f", "i", "si", "ui"]
    .map((suffix) => stem + suffix)
    .filter((other) => {
      const [slot] = (other !== name && dialects.op(other)?.operands) || [];
      return slot && allowsElement(slot.type, found);
    });
  return others.length > 0 ? `use ${orList(others)} for ${showType(found)}` : undefined;
}

/** The types to try in place of one that a slot refuses: those of the op's other operands, and then the nearest. */
function* replacementsFor({ op }: Part, constraint: TypeConstraint, found: Type): Generator<Type> {
  const others = new Set(op.operands.slice(0, MOST_OPERANDS_TRIED).flatMap(({ element }) => element ?? []));
  const nearest = found.kind === "quantized" ? found.expressed : nearestAllowed(constraint, found);
  for (const type of [...others, nearest]) if (type && allowsElement(constraint, type)) yield type;
}

/** `refused` are all the operands and results that their slots refuse for the same element type as `part`. */
export function* elementFixes(part: Part, constraint: TypeConstraint, refused: readonly Part[]): Generator<Fix> {
  const found = part.element;
  // An siN only needs to be written as iN, so no cast is offered.
  if (!found || (found.kind === "integer" && found.signedness === "signed") || otherOpFor(part.op, found)) return;
  for (const type of replacementsFor(part, constraint, found)) {
    if (refused.length > 1) yield* converting(refused, type);
    yield* givingElement(part, type);
  }
}

/** What to do about an element type that a slot does not allow. */
export function elementRemedy({ op, place }: Part, constraint: TypeConstraint, found: Type): string {
  const signless = found.kind === "integer" && found.signedness === "signed" && keywordType(`i${found.width}`);
  if (signless && allowsElement(constraint, signless)) {
    return `write ${signless.text}: this dialect spells signed integers without the \`s\``;
  }
  const isPerAxis = found.kind === "quantized" && found.scheme === "per-axis";
  if (isPerAxis && allowsElement(constraint, { ...found, scheme: "per-tensor" })) {
    return `quantize it per tensor, or dequantize it${by(op, "dequantize")} first`;
  }
  const nearest = nearestAllowed(constraint, withoutRef(found));
  if (place.role === "result") {
    // A result most often has the type of its operands.
    const ofOperand = dataTypeOf(op.operands[0]);
    const wanted = ofOperand && allowsElement(constraint, ofOperand) ? ofOperand : nearest;
    return `declare the result with ${wanted?.text ?? "an allowed element type"}, and convert it afterwards if need be`;
  }
  if (op.name === "tfl.dequantize" && found.kind === "float") {
    return "remove the dequantize, since its operand is float already; the op before it was left unquantized";
  }
  const otherOp = otherOpFor(op, found);
  if (otherOp) return otherOp;
  const step = nearest && conversionAdvice(op, "it", found, nearest);
  if (step) return `${step} first`;
  if (found.kind === "complex" && nearestAllowed(constraint, f32)?.kind === "float") {
    return "take its real part or its magnitude first, whichever is meant";
  }
  if (allowedElements(constraint)?.some((name) => /quantized|qu?int/.test(name))) {
    if (found.kind === "integer") return "give the value a quantized type, which carries its scale and zero point";
    if (found.kind === "float") return `quantize it${by(op, "quantize")} first`;
  }
  return "pass a value of an allowed element type, or use an op that takes this one";
}
