// Gathers what the page shows of one input.
import stringWidth from "string-width";
import { sum } from "../../ast/numbers.ts";
import type { Module } from "../../ast/operation.ts";
import type { Diagnostic, Severity } from "../../diagnostics/diagnostic.ts";
import { grouped } from "../../diagnostics/wording.ts";
import type { SourceText } from "../../source/source-text.ts";
import { groupedByCause } from "../finding.ts";
import { notesOf } from "../finding-text.ts";
import { amountText, countCell, layerText, sizeCell, sizeText } from "../precision/cells.ts";
import { changeTables } from "../precision/change-tables.ts";
import type { Changes } from "../precision/changes.ts";
import { collectiveTable, expectedTable } from "../precision/communication-tables.ts";
import {
  alertOf,
  customTable,
  floatTable,
  interfaceTable,
  layerTable,
  productTable,
  promotedTable,
} from "../precision/model-tables.ts";
import { constantBytesOf, type Profile } from "../precision/profile.ts";
import type { Table } from "../precision/table.ts";
import type { FileResult } from "../reporter.ts";
import { marksOf, renderSnippet } from "../snippet.ts";
import { coverageText, verdictText } from "../summary-text.ts";
import { mapOf } from "./model-map.ts";
import type { ChartLayer, PageFile, PageFinding } from "./page-data.ts";

const MOST_FINDINGS = 500;
const MOST_ROWS = 5000;
const SNIPPET_WIDTH = 130;
const SEVERITIES: readonly Severity[] = ["error", "warning", "note"];

const plain = (text: string): string => text;

function pageFinding(alike: readonly [Diagnostic, ...Diagnostic[]], source: SourceText): PageFinding {
  const [first] = alike;
  const { rule, severity, message, help } = first;
  const style = { width: SNIPPET_WIDTH, measure: stringWidth, frame: plain };
  return {
    rule,
    severity,
    message,
    snippet: renderSnippet(source, marksOf(first, plain, plain), style).rows.join("\n"),
    notes: notesOf(first),
    help,
    lines: alike.map(({ span }) => source.lineOf(span.start)),
  };
}

function chartLayer(layer: Profile["layers"][number]): ChartLayer {
  const tensors = (["input", "weights", "result"] as const).flatMap((role) => {
    const scaling = layer[role];
    return scaling ? [[role, [scaling.step, scaling.range[1] - scaling.range[0]]]] : [];
  });
  return { name: layerText(layer), line: layer.line, alert: alertOf(layer), tensors: Object.fromEntries(tensors) };
}

const typeTable = ({ types }: Profile): Table => ({
  id: "types",
  title: "Element types",
  columns: ["type", "ops", "constants"],
  rows: types.map(({ type, ops, constantBytes }) => ({ cells: [type, countCell(ops), sizeCell(constantBytes)] })),
});

const castTable = ({ casts }: Profile): Table => ({
  id: "casts",
  title: "Casts",
  columns: ["from", "to", "ops"],
  rows: casts.map(({ from, to, count }) => ({ cells: [from, to, countCell(count)] })),
});

const SECTIONS = [floatTable, customTable, promotedTable, productTable, interfaceTable, typeTable, castTable];

function withinLimit(table: Table): Table {
  const { rows, footnote } = table;
  if (rows.length <= MOST_ROWS) return table;
  const cut = `--format json has the other ${grouped(rows.length - MOST_ROWS)} rows`;
  return { ...table, rows: rows.slice(0, MOST_ROWS), footnote: footnote ? `${cut}; ${footnote}` : cut };
}

const shownOf = (tables: readonly Table[]): Table[] =>
  tables.filter(({ rows, footnote }) => rows.length > 0 || footnote).map(withinLimit);

function figuresOf(profile: Profile): PageFile["figures"] {
  const { ops, layers, stayedFloat, products, collectives } = profile;
  const figure = (amount: number, label: string, show = grouped) =>
    amount > 0 ? [{ value: show(amount), label }] : [];
  return [
    ...figure(ops, "ops"),
    ...figure(constantBytesOf(profile), "of constants", sizeText),
    ...figure(sum(products.map(({ multiplyAdds }) => multiplyAdds)), "multiply-adds", amountText),
    ...figure(layers.length, "quantized layers"),
    ...figure(stayedFloat?.layers.length ?? 0, "still in float"),
    ...figure(collectives.length, "collectives"),
  ];
}

function verdictOf({ diagnostics, coverage }: FileResult): string {
  const [errors = 0, warnings = 0, notes = 0] = SEVERITIES.map(
    (severity) => diagnostics.filter((each) => each.severity === severity).length,
  );
  const summary = { files: 1, unreadable: 0, errors, warnings, notes, coverage };
  return `${verdictText(summary).replace(" in 1 file", "")} ${coverageText(summary)}`;
}

export function pageFileOf(
  result: FileResult,
  modules: readonly Module[],
  profile: Profile,
  changes?: Changes,
): PageFile {
  const { path, source, diagnostics } = result;
  const gravestFirst = SEVERITIES.flatMap((severity) => diagnostics.filter((each) => each.severity === severity));
  const byCause = groupedByCause(gravestFirst);
  const findings = byCause.slice(0, MOST_FINDINGS).map((alike) => pageFinding(alike, source));
  return {
    path,
    verdict: verdictOf(result),
    figures: figuresOf(profile),
    findings,
    moreFindings: sum(byCause.slice(MOST_FINDINGS).map(({ length }) => length)),
    map: mapOf(modules, source, new Set(findings.flatMap(({ lines }) => lines))),
    chart: profile.layers
      .slice(0, MOST_ROWS)
      .sort((a, b) => a.line - b.line)
      .map(chartLayer),
    changes: shownOf(changes ? changeTables(changes) : []),
    layers: withinLimit(layerTable(profile)),
    tables: shownOf([...SECTIONS, collectiveTable, expectedTable].map((make) => make(profile))),
  };
}
