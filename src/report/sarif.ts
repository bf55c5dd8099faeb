import { realpathSync } from "node:fs";
import type { Diagnostic, Severity, TextFix } from "../diagnostics/diagnostic.ts";
import { isFailure } from "../diagnostics/failure.ts";
import { counted } from "../diagnostics/wording.ts";
import { allRules } from "../passes/all-rules.ts";
import type { Rule } from "../passes/rule.ts";
import type { SourceText } from "../source/source-text.ts";
import type { Span } from "../source/span.ts";
import { printableJson } from "./escape.ts";
import { rangeOf, relatedLabels } from "./finding.ts";
import { notesOf, quotedOp } from "./finding-text.ts";
import { fingerprinter } from "./fingerprints.ts";
import { portablePath, uriOfPortablePath } from "./paths.ts";
import { commas, type Reporter, type ReportOptions } from "./reporter.ts";
import { ruleAsMarkdown, ruleAsText } from "./rule-docs.ts";

const LONGEST_DESCRIPTION = 1024;
/** GitHub refuses a whole upload that has more. */
const MOST_RESULTS = 25_000;

/** Braces would read as placeholders, and `[text](0)` as a link. */
const literal = (text: string): string => text.replace(/[{}]/g, "$&$&").replace(/\[([^[\]]*)\](?=\()/g, "\\[$1\\]");

function uriOf(path: string): string {
  let real = path;
  try {
    real = realpathSync(path);
  } catch {
    // Standard input and a missing file keep the name that they were given.
  }
  const inside = portablePath(real);
  return uriOfPortablePath(inside.startsWith("../") ? portablePath(path) : inside);
}

function regionOf(source: SourceText, span: Span) {
  const { line, column, ...end } = rangeOf(span, source);
  return { startLine: line, startColumn: column, ...end };
}

const physicalLocation = (uri: string, source: SourceText, span: Span) => ({
  artifactLocation: { uri },
  ...(!source.generated && { region: regionOf(source, span) }),
});

/** GitHub links a related location only where the message refers to it. */
function messageOf(diagnostic: Diagnostic, source: SourceText): string {
  const { message, help } = diagnostic;
  return [
    literal(message),
    ...quotedOp(diagnostic, source).map((op) => `in: ${literal(op)}`),
    ...relatedLabels(diagnostic).map(
      (label, index) => `note: [${literal(label.message).replace(/\\?([[\]])/g, "\\$1")}](${index + 1})`,
    ),
    ...notesOf(diagnostic).map((note) => `note: ${literal(note)}`),
    ...(help ? [`help: ${literal(help)}`] : []),
  ].join("\n");
}

const descriptorOf = (rule: Rule) => ({
  id: rule.id,
  shortDescription: { text: literal(rule.summary).slice(0, LONGEST_DESCRIPTION) },
  fullDescription: { text: literal(rule.why).slice(0, LONGEST_DESCRIPTION) },
  help: { text: literal(ruleAsText(rule)), markdown: ruleAsMarkdown(rule) },
  defaultConfiguration: { level: rule.severity },
});

function fixOf({ safety, message, edits }: TextFix, uri: string, source: SourceText) {
  const replacements = edits.map(({ span, text }) => ({
    deletedRegion: regionOf(source, span),
    insertedContent: { text },
  }));
  return {
    description: { text: literal(message) },
    artifactChanges: [{ artifactLocation: { uri }, replacements }],
    properties: { safety },
  };
}

function resultOf(diagnostic: Diagnostic, uri: string, source: SourceText) {
  const related = relatedLabels(diagnostic).map(({ span, message }, index) => ({
    id: index + 1,
    physicalLocation: physicalLocation(uri, source, span),
    message: { text: literal(message) },
  }));
  return {
    level: diagnostic.severity,
    message: { text: messageOf(diagnostic, source) },
    locations: [{ physicalLocation: physicalLocation(uri, source, diagnostic.span) }],
    ...(related.length > 0 && { relatedLocations: related }),
    ...(diagnostic.fix && { fixes: [fixOf(diagnostic.fix, uri, source)] }),
  };
}

/** The results come before the tool, so that only the rules that were broken are described. */
export function createReporter({ version }: ReportOptions): Reporter {
  const ruleIndexes = new Map<string, number>();
  const results: Record<Severity, string[]> = { error: [], warning: [], note: [] };
  let findings = 0;
  let executionSuccessful = true;
  const omission = () =>
    findings > MOST_RESULTS
      ? `the SARIF report leaves out ${counted(findings - MOST_RESULTS, "finding")}, the mildest first, since GitHub takes at most ${counted(MOST_RESULTS, "result")}`
      : undefined;
  return {
    opening:
      '{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0",' +
      '"runs":[{"columnKind":"utf16CodeUnits","results":[',
    file({ path, source, diagnostics }) {
      if (diagnostics.length === 0) return [];
      findings += diagnostics.length;
      const uri = uriOf(path);
      const fingerprintOf = fingerprinter(portablePath(path));
      for (const diagnostic of diagnostics) {
        const { rule, severity } = diagnostic;
        if (isFailure(diagnostic)) executionSuccessful = false;
        if (results[severity].length === MOST_RESULTS) continue;
        if (!ruleIndexes.has(rule)) ruleIndexes.set(rule, ruleIndexes.size);
        const result = {
          ruleId: rule,
          ruleIndex: ruleIndexes.get(rule),
          ...resultOf(diagnostic, uri, source),
          partialFingerprints: { "mlirLint/v1": fingerprintOf(diagnostic) },
        };
        results[severity].push(printableJson(result));
      }
      return [];
    },
    *closing() {
      const comma = commas();
      const kept = [...results.error, ...results.warning, ...results.note].slice(0, MOST_RESULTS);
      for (const result of kept) yield `${comma()}\n${result}`;
      const rules = [...ruleIndexes.keys()].map((id) => {
        const rule = allRules.find((each) => each.id === id);
        return rule ? descriptorOf(rule) : { id };
      });
      const tool = printableJson({ driver: { name: "mlir-lint", version, rules } });
      const text = omission();
      const toolExecutionNotifications = text && [{ level: "warning", message: { text } }];
      yield `\n],"tool":${tool},\n"invocations":${printableJson([{ executionSuccessful, toolExecutionNotifications }])}}]}\n`;
    },
    get omission() {
      return omission();
    },
  };
}
