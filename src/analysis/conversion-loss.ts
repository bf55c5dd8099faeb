import { floatFormat } from "../ast/float-formats.ts";
import type { Type } from "../ast/types.ts";
import { showReal } from "../diagnostics/real-numbers.ts";

interface Loss {
  /** Large values overflow, and small ones vanish. */
  readonly range: boolean;
  /** How many significant bits are dropped. */
  readonly bits: number;
}

function fieldWidths(type: Type): { exponentBits: number; fractionBits: number } | undefined {
  if (type.kind !== "float" || type.width > 8) return floatFormat(type);
  const [, exponent, fraction] = /E(\d)M(\d)/.exec(type.text) ?? [];
  return { exponentBits: Number(exponent), fractionBits: Number(fraction) };
}

/** What converting between two float types loses. Undefined when it loses nothing, or either is another type. */
export function floatLoss(from: Type | undefined, to: Type | undefined): Loss | undefined {
  const source = from && fieldWidths(from);
  const target = to && fieldWidths(to);
  if (!source || !target) return undefined;
  const range = target.exponentBits < source.exponentBits;
  const bits = Math.max(0, source.fractionBits - target.fractionBits);
  return range || bits > 0 ? { range, bits } : undefined;
}

/** The number up to which a float type holds every integer. */
export function exactIntegerLimit(type: Type | undefined): number | undefined {
  const widths = type && fieldWidths(type);
  return widths && 2 ** (widths.fractionBits + 1);
}

/** Whether every value of an integer or float type is exact in a float type. */
export function fitsExactly(from: Type, to: Type): boolean {
  if (from.kind === "integer") return 2 ** from.width <= (exactIntegerLimit(to) ?? 0);
  return fieldWidths(from) !== undefined && fieldWidths(to) !== undefined && !floatLoss(from, to);
}

/** Such as "drops 3 significant bits". */
export function describeLoss({ range, bits }: Loss, to: Type): string {
  const largest = floatFormat(to)?.largest;
  const overflow = largest ? `overflows beyond ${showReal(largest, 5)}` : "has a smaller range";
  const rounding = `drops ${bits} significant ${bits === 1 ? "bit" : "bits"}`;
  return [...(bits > 0 ? [rounding] : []), ...(range ? [overflow] : [])].join(" and ");
}
