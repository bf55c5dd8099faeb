const escaped = (literal: string): string => literal.replace(/[\\^$.|?+()[\]{}]/g, "\\$&");

/** Matches whole names against patterns in which `*` stands for any text. */
export const anyOf = (patterns: readonly string[]): RegExp =>
  new RegExp(`^(?:${patterns.map((pattern) => pattern.split(/\*+/).map(escaped).join(".*")).join("|")})$`);
