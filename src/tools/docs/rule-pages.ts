import { existsSync, readdirSync } from "node:fs";
import { allRules } from "../../passes/all-rules.ts";
import { mirrorsVerifier, type Rule } from "../../passes/rule.ts";
import { markdownProse, ruleAsMarkdown, rulesByGroup } from "../../report/rule-docs.ts";

const FOLDER = "docs/rules";

const GENERATED = "<!-- Written by `npm run docs` from the rules in src/passes. -->";

const INTRODUCTION = `# Rules

Each rule's page says why it exists, and gives a failing and a passing example, the ops it checks and links upstream.
The tests run every example. \`mlir-lint rules\` prints this list, and \`mlir-lint explain RULE\` one page.

A rule marked V mirrors an upstream MLIR verifier, and runs under \`--preset verifier\` too.
[Configuration](configuration.md) shows how to change a rule's severity and options.`;

const pathOf = ({ id }: Rule): string => `${FOLDER}/${id}.md`;

function indexRow(rule: Rule): string {
  const { id, severity, summary } = rule;
  return `| [${id}](rules/${id}.md) | ${severity}${mirrorsVerifier(rule) ? ", V" : ""} | ${markdownProse(summary)} |`;
}

function index(): string {
  const groups = [...rulesByGroup(allRules)];
  const contents = groups.map(([group, rules]) => `[${group}](#${group}) (${rules.length})`).join(", ");
  const tables = groups.flatMap(([group, rules]) => [
    `## ${group}`,
    ["| Rule | Severity | What must hold |", "|---|---|---|", ...rules.map(indexRow)].join("\n"),
  ]);
  return `${[GENERATED, INTRODUCTION, `Groups: ${contents}.`, ...tables].join("\n\n")}\n`;
}

/** The index and the page of each rule, by their path from the project's root. */
export const rulePages = (): Record<string, string> => ({
  [`${FOLDER}.md`]: index(),
  ...Object.fromEntries(allRules.map((rule) => [pathOf(rule), `${GENERATED}\n\n${ruleAsMarkdown(rule)}\n`])),
});

/** The pages on disk whose rule does not exist. */
export function orphanedPages(): string[] {
  if (!existsSync(FOLDER)) return [];
  const current = new Set(allRules.map(pathOf));
  return readdirSync(FOLDER, { recursive: true, encoding: "utf8" })
    .map((path) => `${FOLDER}/${path.replaceAll("\\", "/")}`)
    .filter((path) => path.endsWith(".md") && !current.has(path));
}
