import { useState } from "preact/hooks";
import { type Cell, type Row, type Table, textOf } from "../report/precision/table.ts";

const FIRST_ROWS = 12;

const byName = new Intl.Collator("en", { numeric: true }).compare;
const numberIn = (cell: Cell = ""): number => (typeof cell === "string" ? -Number.MAX_VALUE : cell.value);

interface Props {
  readonly table: Table;
  /** Undefined for a line that has no op on the map. */
  readonly linkTo: (line: number | undefined) => (() => void) | undefined;
}

export function SortableTable({ table: { columns, rows, footnote }, linkTo }: Props) {
  const [order, setOrder] = useState<{ column: number; direction: "ascending" | "descending" }>();
  const [showsAll, setShowsAll] = useState(false);
  const numeric = columns.map((_, column) => rows.some(({ cells }) => typeof cells[column] === "object"));

  function compare(a: Row, b: Row): number {
    if (!order) return 0;
    const [first = "", second = ""] = [a.cells[order.column], b.cells[order.column]];
    const rising = numeric[order.column] ? numberIn(first) - numberIn(second) : byName(textOf(first), textOf(second));
    return order.direction === "ascending" ? rising : -rising;
  }

  /** Numbers start with the largest, and names with A. */
  function sortBy(column: number) {
    const descends = order?.column === column ? order.direction === "ascending" : numeric[column];
    setOrder({ column, direction: descends ? "descending" : "ascending" });
  }

  const shown = rows.toSorted(compare).slice(0, showsAll ? undefined : FIRST_ROWS);
  return (
    <div class="table">
      {rows.length > 0 && (
        <table>
          <thead>
            <tr>
              {columns.map((title, column) => {
                const direction = order?.column === column ? order.direction : undefined;
                return (
                  <th key={title} aria-sort={direction} class={numeric[column] ? "number" : ""}>
                    <button type="button" onClick={() => sortBy(column)}>
                      {title}
                    </button>
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <TableRow key={row} row={row} numeric={numeric} show={linkTo(row.line)} />
            ))}
          </tbody>
        </table>
      )}
      {shown.length < rows.length && (
        <button type="button" class="link more" onClick={() => setShowsAll(true)}>
          Show all {rows.length.toLocaleString("en")} rows
        </button>
      )}
      {footnote && <p class="quiet">{footnote}</p>}
    </div>
  );
}

interface RowProps {
  readonly row: Row;
  readonly numeric: readonly boolean[];
  readonly show: (() => void) | undefined;
}

function TableRow({ row: { cells, alert }, numeric, show }: RowProps) {
  const [name = "", ...others] = cells.map(textOf);
  return (
    <tr class={alert ? "alert" : ""}>
      <td>
        {show ? (
          <button type="button" class="link" onClick={show}>
            {name}
          </button>
        ) : (
          name
        )}
        {alert && <div class="warning">▲ {alert}</div>}
      </td>
      {others.map((text, at) => (
        <td key={at} class={numeric[at + 1] ? "number" : ""}>
          {text}
        </td>
      ))}
    </tr>
  );
}
