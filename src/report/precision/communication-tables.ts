// The sections of a report on what devices exchange.
import { sum } from "../../ast/numbers.ts";
import { groupBy } from "../../collections/group-by.ts";
import { counted } from "../../diagnostics/wording.ts";
import { countCell, sizeCell, sizeText } from "./cells.ts";
import type { Profile } from "./profile.ts";
import type { Table } from "./table.ts";

export const collectiveTable = ({ collectives }: Profile): Table => ({
  id: "collectives",
  title: "Collectives",
  columns: ["place", "op", "reduction", "type", "members", "bytes"],
  rows: collectives.map(({ line, op, kind, type, reduction, groupSize, bytes }) => ({
    cells: [
      `line ${line}`,
      op,
      reduction ?? "",
      type ?? "?",
      kind === "permute" ? "in pairs" : `group of ${groupSize ?? "?"}`,
      sizeCell(bytes),
    ],
    line,
  })),
});

/** The largest first, since a step has one for each weight. */
export function expectedTable({ expectedAllReduces, lostShardings }: Profile): Table {
  const totals = [...groupBy(expectedAllReduces, ({ type }) => type ?? "?")].map(([type, alike]) => {
    const bytes = sum(alike.map((each) => (each.bytes ?? 0) * each.count));
    return `${sum(alike.map(({ count }) => count))} in ${type} (${sizeText(bytes)})`;
  });
  return {
    id: "expected",
    title: "All-reduces that the compiler is expected to insert",
    columns: ["place", "after", "reduction", "type", "members", "bytes", "times"],
    rows: expectedAllReduces
      .toSorted((a, b) => (b.bytes ?? 0) - (a.bytes ?? 0))
      .map(({ line, op, type, reduction, axes, groupSize, bytes, count }) => ({
        cells: [
          `line ${line}`,
          op,
          reduction ?? "",
          type ?? "?",
          `group of ${groupSize ?? "?"} (${axes.join(", ")})`,
          sizeCell(bytes),
          countCell(count),
        ],
        line,
      })),
    footnote:
      [...(expectedAllReduces.length > 1 ? [`in all: ${totals.join(", ")}`] : []), ...unknownText(lostShardings)].join(
        "; ",
      ) || undefined,
  };
}

function unknownText(lost: Profile["lostShardings"]): string[] {
  const [first] = lost;
  if (!first) return [];
  const reductions = counted(sum(lost.map((each) => each.reductions)), "reduction");
  const others = lost.length > 1 ? ` and ${counted(lost.length - 1, "other op")}` : "";
  return [`not known for ${reductions}: shardings are not followed through ${first.op} at line ${first.line}${others}`];
}
