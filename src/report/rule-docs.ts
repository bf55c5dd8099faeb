import { groupBy } from "../collections/group-by.ts";
import { groupOf } from "../config/rule-patterns.ts";
import { mirrorsVerifier, type Rule } from "../passes/rule.ts";

const GROUP_ORDER = ["syntax", "ir", "op", "quant", "all-reduce", "precision", "target", "config", "input", "internal"];

/** The groups from the most basic on, each with its rules by name. */
export function rulesByGroup(rules: readonly Rule[]): Map<string, Rule[]> {
  const rank = ({ id }: Rule) => GROUP_ORDER.indexOf(groupOf(id));
  const sorted = rules.toSorted((a, b) => rank(a) - rank(b) || (a.id < b.id ? -1 : 1));
  return groupBy(sorted, ({ id }) => groupOf(id));
}

/** When a rule runs, in a few words. */
export function scopeOf(rule: Rule): string {
  const { targets, finishedOnly } = rule;
  const verifier = mirrorsVerifier(rule);
  const presets =
    typeof verifier === "string"
      ? `preset recommended, and verifier with --target ${verifier}`
      : `preset${verifier ? "s recommended and verifier" : " recommended"}`;
  if (targets) return `${presets}; needs --target ${targets.join(" or ")}`;
  return finishedOnly ? `${presets}; in a pass log, only the last dump` : presets;
}

export const optionsOf = ({ options = {} }: Rule) =>
  Object.entries(options).map(([name, option]) => ({ name, default: option.default, description: option.description }));

/** The caption of the failing example, with what it takes to see it fail. */
function failingCaption({ targets, examples }: Rule): string {
  const needs = [
    ...(targets ? [`\`--target ${targets[0]}\``] : []),
    ...(examples.options ? [`the options \`${JSON.stringify(examples.options)}\``] : []),
  ];
  return needs.length > 0 ? `Fails, with ${needs.join(" and ")}:` : "Fails:";
}

/** None for a rule that no text alone can break. */
export function exampleParagraphs(rule: Rule, asBlock: (code: string) => string): string[] {
  const { failing, passing } = rule.examples;
  return failing === "" ? [] : [failingCaption(rule), asBlock(failing), "Passes:", asBlock(passing)];
}

const fenced = (code: string): string => `\`\`\`mlir\n${code.trim()}\n\`\`\``;

/** Keeps `tensor<f32>` and `*` from reading as markup, outside code spans. */
export const markdownProse = (text: string): string =>
  text.replace(/`[^`]*`|[<*|]/g, (match) => (match.length === 1 ? `\\${match}` : match));

/** All about a rule but its id, for the reference and for SARIF. */
export function ruleAsMarkdown(rule: Rule): string {
  const options = optionsOf(rule).map(
    (option) =>
      `- \`${option.name}\` (default \`${JSON.stringify(option.default)}\`): ${markdownProse(option.description)}`,
  );
  return [
    `${markdownProse(rule.summary)} (${rule.severity}; ${scopeOf(rule).replace(/--target/g, "target")})`,
    markdownProse(rule.why),
    ...(options.length > 0 ? [`Options:\n\n${options.join("\n")}`] : []),
    ...exampleParagraphs(rule, fenced),
  ].join("\n\n");
}
