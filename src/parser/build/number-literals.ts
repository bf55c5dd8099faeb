import type { Attribute } from "../../ast/attributes.ts";
import { floatFormat, floatFromBits } from "../../ast/float-formats.ts";
import { unknownAttribute } from "../../ast/make-attribute.ts";
import { f64, i64 } from "../../ast/make-type.ts";
import { showType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { excerpt } from "../faults.ts";

/** What is wrong with a literal, and what to write instead. */
export interface Misfit {
  readonly message: string;
  readonly help?: string;
}

/** `BigInt` takes quadratic time, and no real literal is this long. */
const LONGEST_INTEGER = 4096;
const LONGEST_SAFE_INTEGER = 15;

export const isNumeric = (type: Type): boolean =>
  type.kind === "integer" || type.kind === "index" || type.kind === "float";

const integerOf = (literal: string): bigint => (literal[0] === "-" ? -BigInt(literal.slice(1)) : BigInt(literal));

function integerMisfit(literal: string, type: Type): Misfit | undefined {
  const width = "width" in type ? type.width : 64;
  const signedness = type.kind === "integer" ? type.signedness : "signed";
  if (width >= literal.length * 4 + 1 && (signedness !== "unsigned" || literal[0] !== "-")) return undefined;
  const doesNotFit = `${excerpt(literal)} does not fit in ${type.text}`;
  if (width > 64 && signedness === "unsigned" && literal[0] === "-") return { message: doesNotFit };
  if (width > 64 && (literal.length > LONGEST_INTEGER || width > LONGEST_INTEGER * 4)) return undefined;
  const count = 1n << BigInt(width);
  const min = signedness === "unsigned" ? 0n : -count / 2n;
  const max = (signedness === "signed" && width > 0 ? count / 2n : count) - 1n;
  if (literal.length <= LONGEST_INTEGER) {
    const value = literal.length <= LONGEST_SAFE_INTEGER && !literal.includes("x") ? +literal : integerOf(literal);
    if (min <= value && value <= max) return undefined;
  }
  const range = width > 64 ? "" : `, which takes literals from ${min} to ${max}`;
  return { message: `${doesNotFit}${range}`, help: "use a wider type, or a value in range" };
}

function floatMisfit(literal: string, width: number, typeName: string): Misfit | undefined {
  if (literal.includes(".")) return undefined;
  const shown = excerpt(literal);
  if (!literal.includes("x")) {
    return { message: `${shown} is an integer literal, but its type is ${typeName}`, help: `write ${shown}.0` };
  }
  if (literal[0] === "-") return { message: `the bit pattern ${shown} cannot have a sign` };
  const fits = literal.length <= LONGEST_INTEGER && BigInt(literal) >> BigInt(width) === 0n;
  return fits ? undefined : { message: `the bit pattern ${shown} is wider than the ${width} bits of ${typeName}` };
}

/** Checks a number, `true` or `false` against a numeric type, as MLIR's parser does. */
export function literalMisfit(literal: string, type: Type): Misfit | undefined {
  if (literal === "true" || literal === "false") {
    if (type.kind === "integer" && type.width === 1) return undefined;
    return { message: `${literal} is an i1 literal, but its type is ${type.text}`, help: "write a number" };
  }
  if (type.kind === "float") return floatMisfit(literal, type.width, type.text);
  if (!literal.includes(".")) return integerMisfit(literal, type);
  return {
    message: `${excerpt(literal)} is a float literal, but its type is ${type.text}`,
    help: "write an integer, or use a float type",
  };
}

/** The attribute that a number spells, or why it spells none. */
export function numberAttribute(literal: string, written: Type | undefined): Attribute | Misfit {
  const type = written ?? (literal.includes(".") ? f64 : i64);
  if (type.kind === "unknown") return unknownAttribute;
  if (!isNumeric(type)) {
    const help = "shape" in type ? `write dense<${excerpt(literal)}> for a constant of that type` : undefined;
    return { message: `a number cannot have the type ${showType(type)}`, ...(help && { help }) };
  }
  const misfit = literalMisfit(literal, type);
  if (misfit) return misfit;
  if (literal.length > LONGEST_INTEGER && !literal.includes(".")) return unknownAttribute;
  if (type.kind !== "float") return { kind: "integer", value: integerOf(literal), type };
  if (literal.includes(".")) return { kind: "float", value: Number(literal), type, hex: false };
  const format = floatFormat(type);
  return { kind: "float", value: format ? floatFromBits(BigInt(literal), format) : Number.NaN, type, hex: true };
}
