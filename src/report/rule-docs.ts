import { groupBy } from "../collections/group-by.ts";
import { groupOf } from "../config/rule-patterns.ts";
import { mirrorsVerifier, type Rule } from "../passes/rule.ts";
import { upstreamLink } from "../tables/upstreams.ts";
import { opsCheckedBy } from "./rule-ops.ts";

const GROUP_ORDER = ["syntax", "ir", "op", "quant", "all-reduce", "precision", "target", "config", "input", "internal"];

/** The groups, starting with the most basic, each with its rules in alphabetical order. */
export function rulesByGroup(rules: readonly Rule[]): Map<string, Rule[]> {
  const rank = ({ id }: Rule) => GROUP_ORDER.indexOf(groupOf(id));
  const sorted = rules.toSorted((a, b) => rank(a) - rank(b) || (a.id < b.id ? -1 : 1));
  return groupBy(sorted, ({ id }) => groupOf(id));
}

/** When a rule runs, in a few words. */
function scopeOf(rule: Rule): string {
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
  return needs.length > 0 ? `Fails, with ${needs.join(" and ")}` : "Fails";
}

/** Escapes what would read as Markdown, such as `tensor<f32>` and `*`, outside code spans. */
export const markdownProse = (text: string): string =>
  text.replace(/`[^`]*`|[<*|]/g, (match) => (match.length === 1 ? `\\${match}` : match));

/** How one output format writes the parts of a rule's description. */
interface Style {
  prose(text: string): string;
  heading(text: string): string;
  item(text: string): string;
  name(text: string): string;
  link(text: string, url: string): string;
  code(text: string): string;
}

const MARKDOWN: Style = {
  prose: markdownProse,
  heading: (text) => `## ${text}`,
  item: (text) => `- ${markdownProse(text)}`,
  name: (text) => `\`${text}\``,
  link: (text, url) => `- [${markdownProse(text)}](${url})`,
  code: (text) => `\`\`\`mlir\n${text.trim()}\n\`\`\``,
};

const TEXT_WIDTH = 100;

const wrapped = (text: string, indent = ""): string =>
  text
    .replace(new RegExp(`(\\S.{0,${TEXT_WIDTH - indent.length - 1}}|\\S+)(?:\\s+|$)`, "g"), `${indent}$1\n`)
    .trimEnd();

const PLAIN_TEXT: Style = {
  prose: (text) => wrapped(text),
  heading: (text) => `${text}:`,
  item: (text) => wrapped(text, "      ").slice(2),
  name: (text) => text,
  link: (_, url) => `    ${url}`,
  code: (text) => text.trim().replace(/^(?=.)/gm, "    "),
};

function paragraphsOf(rule: Rule, { prose, heading, item, name, link, code }: Style): string[] {
  const list = (title: string, lines: readonly string[]) =>
    lines.length > 0 ? [heading(title), lines.join("\n")] : [];
  const options = optionsOf(rule).map((option) =>
    item(`${name(option.name)} (default ${name(JSON.stringify(option.default))}): ${option.description}`),
  );
  const links = (rule.references ?? []).map(upstreamLink).map(({ text, url }) => link(text, url));
  // A rule that no text alone can break, such as one about unreadable files, has empty examples.
  const { failing, passing } = rule.examples;
  const examples =
    failing === "" ? [] : [heading(failingCaption(rule)), code(failing), heading("Passes"), code(passing)];
  return [
    prose(rule.summary),
    prose(rule.why),
    ...list("Options", options),
    ...examples,
    ...list("Ops", opsCheckedBy(rule, name).map(item)),
    ...list("Upstream", links),
  ];
}

/** A rule's page in the docs, which is also its help in SARIF. */
export function ruleAsMarkdown(rule: Rule): string {
  const scope = scopeOf(rule).replace(/--target/g, "`$&`");
  return [`# ${rule.id}`, `Severity ${rule.severity}; ${scope}.`, ...paragraphsOf(rule, MARKDOWN)].join("\n\n");
}

/** The same as plain text, for `explain` and for SARIF viewers without Markdown. */
export const ruleAsText = (rule: Rule): string =>
  [`${rule.id} (${rule.severity}; ${scopeOf(rule)})`, ...paragraphsOf(rule, PLAIN_TEXT)].join("\n\n");
