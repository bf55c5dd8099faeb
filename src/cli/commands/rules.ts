import { groupOf, rulesMatching, unknownRule } from "../../config/rule-patterns.ts";
import { UserError } from "../../diagnostics/user-error.ts";
import { allRules } from "../../passes/all-rules.ts";
import { mirrorsVerifier, type Rule } from "../../passes/rule.ts";
import { optionsOf, ruleAsText, rulesByGroup } from "../../report/rule-docs.ts";
import { printAnswer } from "../output.ts";

const asJson = (rule: Rule) => ({
  id: rule.id,
  group: groupOf(rule.id),
  severity: rule.severity,
  verifier: mirrorsVerifier(rule),
  targets: rule.targets ?? [],
  summary: rule.summary,
  why: rule.why,
  options: optionsOf(rule),
  examples: rule.examples,
});

function table(rules: readonly Rule[]): string {
  const idWidth = Math.max(...rules.map(({ id }) => id.length));
  const line = (rule: Rule) =>
    `${rule.id.padEnd(idWidth)}  ${rule.severity.padEnd(7)}  ${mirrorsVerifier(rule) ? "V" : " "}  ${rule.summary}`;
  const groups = [...rulesByGroup(rules).values()].map((group) => group.map(line).join("\n"));
  return `${groups.join("\n\n")}\n\nV: runs under --preset verifier too. \`mlir-lint explain RULE\` says more.\n`;
}

export function listRules(flags: { format?: string }): void {
  const sorted = [...rulesByGroup(allRules).values()].flat();
  printAnswer(flags, { rules: sorted.map(asJson) }, () => table(sorted));
}

/** Describes one rule, or lists the rules that a pattern matches. */
export function explain(id: string): void {
  const rules = rulesMatching(id);
  const [first] = rules;
  if (!first) throw new UserError(unknownRule(id));
  process.stdout.write(first.id === id ? `${ruleAsText(first)}\n` : table(rules));
}
