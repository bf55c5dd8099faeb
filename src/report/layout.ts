import stringWidth from "string-width";

/** Lays rows out in columns, two spaces apart. Those in `rightAligned` hold numbers. */
export function columns(rows: readonly (readonly string[])[], rightAligned: readonly number[] = []): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, stringWidth(cell));
  const pad = (cell: string, at: number) => {
    const padding = " ".repeat((widths[at] ?? 0) - stringWidth(cell));
    return rightAligned.includes(at) ? padding + cell : cell + padding;
  };
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

/** A heading over indented lines; nothing where there are no lines. */
export const section = (heading: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [[heading, ...lines.map((line) => `  ${line}`)].join("\n")] : [];

export const paragraphs = (parts: readonly string[]): string => `${parts.join("\n\n")}\n`;
