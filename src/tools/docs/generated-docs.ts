import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { toJsonSchema } from "@valibot/to-json-schema";
import { configSchema, sharedSchemas } from "../../config/schema.ts";
import { allRules } from "../../passes/all-rules.ts";
import { mirrorsVerifier, type Rule } from "../../passes/rule.ts";
import { markdownProse, ruleAsMarkdown, rulesByGroup } from "../../report/rule-docs.ts";

const INTRODUCTION = `<!-- Written by \`npm run docs\` from the rules in src/passes. -->

# Rules

\`mlir-lint rules\` prints this list, and \`mlir-lint explain RULE\` one entry. The tests run every example here.
A rule marked "verifier" mirrors an upstream MLIR verifier, and is among those that \`--preset verifier\` runs.
[Configuration](configuration.md) shows how to change a rule's severity and options.`;

function overviewRow(rule: Rule): string {
  const { id, severity, targets, summary } = rule;
  const runs = [
    ...(mirrorsVerifier(rule) ? ["verifier"] : []),
    ...(targets ? [`target ${targets.join(", ")}`] : []),
  ].join("; ");
  return `| [${id}](#${id.replace("/", "")}) | ${severity} | ${runs} | ${markdownProse(summary)} |`;
}

function rulesReference(): string {
  const groups = [...rulesByGroup(allRules)];
  const rows = groups.flatMap(([, rules]) => rules.map(overviewRow));
  const overview = ["| Rule | Severity | Runs with | What must hold |", "|---|---|---|---|", ...rows].join("\n");
  const entries = groups.flatMap(([group, rules]) => [
    `## ${group}`,
    ...rules.map((rule) => `### ${rule.id}\n\n${ruleAsMarkdown(rule)}`),
  ]);
  return `${[INTRODUCTION, overview, ...entries].join("\n\n")}\n`;
}

/** The README's first block of text is what the command above it prints. */
function readmeWithRealOutput(): string {
  const readme = readFileSync("README.md", "utf8");
  const args = /node (bin\/\S+ \S+)/.exec(readme)?.[1]?.split(" ") ?? [];
  const { stdout } = spawnSync(process.execPath, [...args, "--no-color"], { encoding: "utf8" });
  return readme.replace(/(?<=```text\n).*?(?=```)/s, () => stdout);
}

/** The pages that are made from the code, by their path from the project's root. */
export const generatedDocs = (): Record<string, string> => ({
  "README.md": readmeWithRealOutput(),
  "docs/rules.md": rulesReference(),
  "docs/mlir-lint.schema.json": `${JSON.stringify(configJsonSchema(), null, 2)}\n`,
});

function configJsonSchema() {
  const { $schema, ...schema } = toJsonSchema(configSchema, { definitions: sharedSchemas });
  return { $schema, title: "mlir-lint.json", ...schema };
}
