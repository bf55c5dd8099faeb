import { didYouMean } from "../diagnostics/suggest.ts";
import { allRules } from "../passes/all-rules.ts";

export const groupOf = (ruleId: string): string => ruleId.slice(0, ruleId.indexOf("/"));

/** A pattern is `GROUP/NAME`, where a `*` may end either part. `GROUP` alone stands for `GROUP/*`. */
function partsOf(pattern: string): [group: string, name: string] {
  const slash = pattern.indexOf("/");
  return slash < 0 ? [pattern, "*"] : [pattern.slice(0, slash), pattern.slice(slash + 1)];
}

const matchesPart = (part: string, text: string): boolean =>
  part.endsWith("*") ? text.startsWith(part.slice(0, -1)) : text === part;

export function matchesRule(pattern: string, ruleId: string): boolean {
  const [group, name] = partsOf(pattern);
  const [ruleGroup, ruleName] = partsOf(ruleId);
  return matchesPart(group, ruleGroup) && matchesPart(name, ruleName);
}

export const rulesMatching = (pattern: string) => allRules.filter((rule) => matchesRule(pattern, rule.id));

/** A part without a `*` is more specific than any prefix of it, even one of the same length. */
const specificityOf = (part: string): number => (part.endsWith("*") ? part.length - 1 : part.length + 1);

/**
 * Sorts patterns from the least specific to the most: by the name, and then by the group.
 * It looks only at their text, so the order cannot change when a release adds rules.
 */
export function bySpecificity(a: string, b: string): number {
  const [groupA, nameA] = partsOf(a);
  const [groupB, nameB] = partsOf(b);
  return specificityOf(nameA) - specificityOf(nameB) || specificityOf(groupA) - specificityOf(groupB);
}

/** `op/*` and `op/tfl-*`, for `op/tfl-axis`. */
const patternsFor = (ruleId: string): string[] =>
  [...ruleId.matchAll(/[/-]/g)]
    .map(({ index }) => `${ruleId.slice(0, index + 1)}*`)
    .filter((each) => each.includes("/"));

/** The message for a pattern that matches no rule. */
export function unknownRule(pattern: string): string {
  const message = `there is no rule "${pattern}"`;
  if (/\*[^/]/.test(pattern)) return `${message}; a * may only end the group or the name, as in "op/tfl-*"`;
  const ids = allRules.map((rule) => rule.id);
  const sameName = ids.find((id) => id.endsWith(`/${pattern.slice(pattern.indexOf("/") + 1)}`));
  const patterns = /[*-]$/.test(pattern) ? ids.flatMap(patternsFor) : ids.map((id) => `${groupOf(id)}/*`);
  const suggestion = didYouMean(sameName ?? pattern, [...ids, ...patterns]);
  return `${message}${suggestion || "; `mlir-lint rules` lists them"}`;
}
