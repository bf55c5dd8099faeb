// How a report writes its numbers and names.
import { showReal } from "../../diagnostics/real-numbers.ts";
import { grouped } from "../../diagnostics/wording.ts";
import { firstName, type Place } from "./places.ts";
import type { Cell } from "./table.ts";

const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB"];
const MULTIPLES = ["", " k", " M", " G", " T", " P"];

export function sizeText(bytes: number): string {
  const unit = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${unit === 0 ? bytes : (bytes / 1024 ** unit).toFixed(1)} ${BYTE_UNITS[unit]}`;
}

export function amountText(amount: number): string {
  const unit = Math.min(MULTIPLES.length - 1, Math.floor(Math.log10(Math.max(1, amount)) / 3));
  return `${showReal(amount / 1000 ** unit, 3)}${MULTIPLES[unit]}`;
}

export const percent = (part: number, whole: number): string => `${Math.round((100 * part) / whole) || "<1"}%`;

export const rangeText = ([min, max]: readonly [number, number]): string => `${showReal(min, 3)}…${showReal(max, 3)}`;

export const countCell = (value: number): Cell => ({ text: grouped(value), value });

export const sizeCell = (bytes: number | null): Cell => ({
  text: bytes === null ? "? B" : sizeText(bytes),
  value: bytes ?? 0,
});

export const realCell = (value: number | null | undefined): Cell =>
  value === null || value === undefined ? "" : { text: showReal(value, 3), value };

export const layerText = ({ layer, line }: Pick<Place, "layer" | "line">): string =>
  layer === null ? `line ${line}` : firstName(layer);
