// A profile on one screen. Long lists are cut here; the JSON has them whole.
import { sum } from "../../ast/numbers.ts";
import { groupBy } from "../../collections/group-by.ts";
import { counted } from "../../diagnostics/wording.ts";
import { MIN_WEIGHT_ELEMENTS } from "../../targets/weight-quantizer.ts";
import { printable, printablePath } from "../escape.ts";
import { columns, paragraphs, section } from "../layout.ts";
import type { Profile } from "./profile.ts";

const BAR_WIDTH = 16;
const LONGEST_LIST = 6;
const LONGEST_NAME = 36;
const UNITS = ["B", "KiB", "MiB", "GiB", "TiB"];

function sizeText(bytes: number): string {
  const unit = Math.min(UNITS.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${unit === 0 ? bytes : (bytes / 1024 ** unit).toFixed(1)} ${UNITS[unit]}`;
}

/** Draws a bar in eighths of a character. Any amount above zero gets at least one. */
function bar(part: number, whole: number): string {
  const eighths = part > 0 ? Math.max(1, Math.round((part / whole) * BAR_WIDTH * 8)) : 0;
  return "█".repeat(Math.floor(eighths / 8)) + " ▏▎▍▌▋▊▉".charAt(eighths % 8).trim();
}

const percent = (part: number, whole: number): string => `${Math.round((100 * part) / whole) || "<1"}%`;
const shortened = (name: string): string =>
  printable(name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name);

function cut(rows: readonly string[][], rightAligned: readonly number[], longest = LONGEST_LIST): string[] {
  const shown = rows.length > longest + 1 ? rows.slice(0, longest) : rows;
  return [...columns(shown, rightAligned), ...(shown === rows ? [] : [`and ${rows.length - longest} more`])];
}

function typeLines({ types }: Profile): string[] {
  const [allOps, allBytes] = [sum(types.map(({ ops }) => ops)), sum(types.map(({ constantBytes }) => constantBytes))];
  const rows = types.map(({ type, ops, constantBytes }) => [
    shortened(type),
    String(ops),
    bar(ops, allOps),
    constantBytes > 0 ? sizeText(constantBytes) : "",
    bar(constantBytes, allBytes),
  ]);
  return rows.length > 0 ? cut([["", "ops", "", "constants"], ...rows], [1, 3], 2 * LONGEST_LIST) : [];
}

function functionLines({ functions }: Profile): string[] {
  const rows = functions.map(({ name, ops, types }) => [
    `@${shortened(name)}`,
    counted(ops, "op"),
    sizeText(sum(types.map(({ constantBytes }) => constantBytes))),
    types
      .slice(0, 3)
      .map((each) => `${shortened(each.type)} ${percent(each.ops, ops)}`)
      .join(", "),
  ]);
  return rows.length > 1 ? columns(rows, [1, 2]) : [];
}

function castLines({ casts }: Profile): string[] {
  const all = sum(casts.map(({ count }) => count));
  return cut(
    casts.map(({ from, to, count }) => [`${shortened(from)} → ${shortened(to)}`, String(count), bar(count, all)]),
    [1],
  );
}

function floatLines({ stayedFloat }: Profile): string[] {
  if (!stayedFloat) return [];
  const rows = stayedFloat.ops.map(({ op, count, withQuantizedWeights }) => [
    shortened(op),
    String(count),
    withQuantizedWeights > 0 ? `${withQuantizedWeights} with quantized weights` : "",
  ]);
  const constants = stayedFloat.constantBytes > 0 ? [`${sizeText(stayedFloat.constantBytes)} of constants`] : [];
  return rows.length + constants.length > 0 ? [...cut(rows, [1]), ...constants] : ["nothing"];
}

const WEIGHT_STATUSES = {
  quantizable: "can be quantized",
  "skipped-for-type": "skipped: not f32 or bf16",
  "skipped-for-op": "skipped: unknown op",
  "too-small": `under ${MIN_WEIGHT_ELEMENTS} elements`,
} as const;

function weightLines({ weights }: Profile): string[] {
  const allBytes = sum(weights.map(({ bytes }) => bytes));
  const rows = Object.entries(WEIGHT_STATUSES).flatMap(([status, words]) => {
    const alike = weights.filter((weight) => weight.status === status);
    const [bytes, saved] = [sum(alike.map((each) => each.bytes)), sum(alike.map(({ savedBytes }) => savedBytes))];
    const saving = saved > 0 ? `i8 would save ${sizeText(saved)}` : "";
    return alike.length > 0 ? [[words, String(alike.length), sizeText(bytes), bar(bytes, allBytes), saving]] : [];
  });
  const largest = weights
    .filter(({ status }) => status === "quantizable")
    .slice(0, 3)
    .map(({ line, type, feeds, bytes }) => [`line ${line}`, sizeText(bytes), `${type}, into ${feeds}`]);
  // The weights that can be quantized come first, and the largest of them stand below that row.
  return columns(rows, [1, 2]).toSpliced(1, 0, ...columns(largest, [1]).map((line) => `  ${line}`));
}

function collectiveLines({ collectives }: Profile): string[] {
  const rows = collectives.map(({ line, op, kind, type, reduction, groupSize, bytes }) => [
    `line ${line}`,
    op,
    reduction ?? "",
    shortened(type ?? "?"),
    kind === "permute" ? "in pairs" : `group of ${groupSize ?? "?"}`,
    bytes === null ? "? B" : sizeText(bytes),
  ]);
  return cut(rows, [5], 2 * LONGEST_LIST);
}

/** The largest first, since a step has one for each weight. */
function expectedLines({ expectedAllReduces, lostShardings }: Profile): string[] {
  const rows = expectedAllReduces
    .toSorted((a, b) => (b.bytes ?? 0) - (a.bytes ?? 0))
    .map(({ line, op, type, reduction, axes, groupSize, bytes, count }) => [
      `line ${line}`,
      `after ${op}`,
      reduction ?? "",
      shortened(type ?? "?"),
      `group of ${groupSize ?? "?"} (${shortened(axes.join(", "))})`,
      bytes === null ? "? B" : sizeText(bytes),
      count > 1 ? `${count} times` : "",
    ]);
  const totals = [...groupBy(expectedAllReduces, ({ type }) => type ?? "?")].map(([type, alike]) => {
    const bytes = sum(alike.map((each) => (each.bytes ?? 0) * each.count));
    return `${sum(alike.map(({ count }) => count))} in ${shortened(type)} (${sizeText(bytes)})`;
  });
  const lost = lostShardings.map(({ line, op, reductions }) => [
    `not known for ${counted(reductions, "reduction")}: shardings are not followed through ${shortened(op)} at line ${line}`,
  ]);
  return [...cut(rows, [5]), ...(rows.length > 1 ? [`in all: ${totals.join(", ")}`] : []), ...cut(lost, [])];
}

export function profileText(path: string, profile: Profile): string {
  const unread = profile.unread > 0 ? `, of which ${profile.unread} could not be read and are left out` : "";
  return paragraphs([
    `${printablePath(path)}: ${counted(profile.ops, "op")}${unread}`,
    ...section("Element types", typeLines(profile)),
    ...section("Largest functions", functionLines(profile)),
    ...section("Casts", castLines(profile)),
    ...section("Still float in this quantized model", floatLines(profile)),
    ...section("Float weights", weightLines(profile)),
    ...section("Collectives", collectiveLines(profile)),
    ...section("All-reduces that the compiler is expected to insert", expectedLines(profile)),
  ]);
}
