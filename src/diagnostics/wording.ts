export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/** `1 op`, `1,200 ops`. */
export const counted = (count: number, singular: string, plural = `${singular}s`): string =>
  `${grouped(count)} ${count === 1 ? singular : plural}`;

const listWith =
  (word: string) =>
  (items: readonly string[]): string =>
    items.length > 1 ? `${items.slice(0, -1).join(", ")} ${word} ${items.at(-1)}` : items.join("");

/** `a`, `a or b`, `a, b or c`. */
export const orList = listWith("or");

export const andList = listWith("and");
