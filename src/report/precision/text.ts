// A profile on one screen. Long lists are cut here; the JSON and the page have them whole.
import { sum } from "../../ast/numbers.ts";
import { counted } from "../../diagnostics/wording.ts";
import { MIN_WEIGHT_ELEMENTS } from "../../targets/weight-quantizer.ts";
import { printable, printablePath } from "../escape.ts";
import { columns, paragraphs, section } from "../layout.ts";
import { percent, sizeText } from "./cells.ts";
import { changeTables } from "./change-tables.ts";
import type { Changes } from "./changes.ts";
import { collectiveTable, expectedTable } from "./communication-tables.ts";
import { customTable, floatTable, interfaceTable, layerTable, productTable, promotedTable } from "./model-tables.ts";
import { constantBytesOf, type Profile } from "./profile.ts";
import { type Table, textOf } from "./table.ts";

const BAR_WIDTH = 16;
const LONGEST_LIST = 4;
const LONGEST_NAME = 32;
const LONGEST_CELL = 64;

/** Draws a bar in eighths of a character. Any amount above zero gets at least one. */
function bar(part: number, whole: number): string {
  const eighths = part > 0 ? Math.max(1, Math.round((part / whole) * BAR_WIDTH * 8)) : 0;
  return "█".repeat(Math.floor(eighths / 8)) + " ▏▎▍▌▋▊▉".charAt(eighths % 8).trim();
}

/** The end of a layer's name says most, so a long one loses its start. */
const shortened = (name: string, longest = LONGEST_NAME): string =>
  printable(name.length > longest ? `…${name.slice(1 - longest)}` : name);

function cut(rows: readonly string[][], rightAligned: readonly number[], longest = LONGEST_LIST): string[] {
  const shown = rows.length > longest + 1 ? rows.slice(0, longest) : rows;
  return [...columns(shown, rightAligned), ...(shown === rows ? [] : [`and ${rows.length - longest} more`])];
}

function typeLines({ types }: Profile): string[] {
  const [allOps, allBytes] = [sum(types.map(({ ops }) => ops)), constantBytesOf({ types })];
  const rows = types.map(({ type, ops, constantBytes }) => [
    shortened(type),
    String(ops),
    bar(ops, allOps),
    constantBytes > 0 ? sizeText(constantBytes) : "",
    bar(constantBytes, allBytes),
  ]);
  return rows.length > 0 ? cut([["", "ops", "", "constants"], ...rows], [1, 3], LONGEST_LIST + 2) : [];
}

function functionLines({ functions }: Profile): string[] {
  const rows = functions.slice(0, 3).map(({ name, ops, types }) => [
    `@${shortened(name)}`,
    counted(ops, "op"),
    sizeText(constantBytesOf({ types })),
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

function tableSection({ title, columns: headings, rows, footnote }: Table): string[] {
  const shown = rows.length > LONGEST_LIST + 1 ? rows.slice(0, LONGEST_LIST) : rows;
  const cells = shown.map((row) =>
    row.cells.map((cell, at) => shortened(textOf(cell), at > 0 ? LONGEST_CELL : undefined)),
  );
  const numeric = headings.flatMap((_, at) => (shown.some((row) => typeof row.cells[at] === "object") ? at : []));
  const [heading = "", ...lines] = columns([headings, ...cells], numeric);
  // A cause that several layers share is spelt out once.
  const alerts = shown.map(({ alert }, at) =>
    shown.findIndex((row) => row.alert === alert) === at ? alert : undefined,
  );
  const more = shown === rows ? undefined : `and ${rows.length - shown.length} more`;
  const footer = [more, footnote].filter(Boolean).join("; ");
  return section(printable(title), [
    ...(shown.length > 0 ? [heading] : []),
    ...lines.flatMap((line, at) => (alerts[at] ? [line, `  ^ ${alerts[at]}`] : [line])),
    ...(footer ? [printable(footer)] : []),
  ]);
}

/** With `changes`, the report is of those alone. */
export function profileText(path: string, profile: Profile, changes?: Changes): string {
  const unread = profile.unread > 0 ? `, of which ${profile.unread} could not be read and are left out` : "";
  const title = `${printablePath(path)}: ${counted(profile.ops, "op")}${unread}`;
  if (changes) return paragraphs([title, ...changeTables(changes).flatMap(tableSection)]);
  const tables = (...makers: ((profile: Profile) => Table)[]) => makers.flatMap((make) => tableSection(make(profile)));
  return paragraphs([
    title,
    ...tables(layerTable, floatTable, customTable, promotedTable, productTable, interfaceTable),
    ...section("Element types", typeLines(profile)),
    ...section("Largest functions", functionLines(profile)),
    ...section("Casts", castLines(profile)),
    ...section("Float weights", weightLines(profile)),
    ...tables(collectiveTable, expectedTable),
  ]);
}
