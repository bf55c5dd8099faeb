import { groupOf, rulesMatching, unknownRule } from "../../config/rule-patterns.ts";
import { UserError } from "../../diagnostics/user-error.ts";
import { allRules } from "../../passes/all-rules.ts";
import { mirrorsVerifier, type Rule } from "../../passes/rule.ts";
import { exampleParagraphs, optionsOf, rulesByGroup, scopeOf } from "../../report/rule-docs.ts";
import { printAnswer } from "../output.ts";

const TEXT_WIDTH = 100;

const wrapped = (text: string, indent = ""): string =>
  text
    .replace(new RegExp(`(\\S.{0,${TEXT_WIDTH - indent.length - 1}}|\\S+)(?:\\s+|$)`, "g"), `${indent}$1\n`)
    .trimEnd();
const indented = (code: string): string => code.trim().replace(/^(?=.)/gm, "    ");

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

function explanation(rule: Rule): string {
  const options = optionsOf(rule).map(
    (option) =>
      `    ${option.name} (default ${JSON.stringify(option.default)})\n${wrapped(option.description, "        ")}`,
  );
  const paragraphs = [
    `${rule.id} (${rule.severity}; ${scopeOf(rule)})`,
    wrapped(rule.summary),
    wrapped(rule.why),
    ...(options.length > 0 ? ["Options:", ...options] : []),
    ...exampleParagraphs(rule, indented),
  ];
  return `${paragraphs.join("\n\n")}\n`;
}

/** Given a group, lists its rules. */
export function explain(id: string): void {
  const rules = rulesMatching(id);
  const [first] = rules;
  if (!first) throw new UserError(unknownRule(id));
  process.stdout.write(first.id === id ? explanation(first) : table(rules));
}
