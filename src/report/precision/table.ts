// A section of a report as rows and columns, which the terminal and the page both show.

/** A number is shown as `text`, and sorts by `value`. */
export type Cell = string | { readonly text: string; readonly value: number };

export interface Row {
  readonly cells: readonly Cell[];
  /** The line of its op, by which the page finds it on the map. */
  readonly line?: number;
  /** A sentence on why the row needs attention. */
  readonly alert?: string;
}

export interface Table {
  readonly id: string;
  readonly title: string;
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  /** Stands below the rows. */
  readonly footnote?: string;
}

export const textOf = (cell: Cell): string => (typeof cell === "string" ? cell : cell.text);
