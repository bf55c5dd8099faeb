import { realpathSync } from "node:fs";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { isFailure } from "../diagnostics/failure.ts";
import { allRules } from "../passes/all-rules.ts";
import type { Rule } from "../passes/rule.ts";
import type { SourceText } from "../source/source-text.ts";
import type { Span } from "../source/span.ts";
import { printableJson } from "./escape.ts";
import { relatedLabels } from "./finding.ts";
import { originNote, quotedOp } from "./finding-text.ts";
import { fingerprinter } from "./fingerprints.ts";
import { portablePath } from "./paths.ts";
import { commas, type Reporter, type ReportOptions } from "./reporter.ts";
import { ruleAsMarkdown, ruleAsText } from "./rule-docs.ts";

const LONGEST_DESCRIPTION = 1024;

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
  return (inside.startsWith("../") ? portablePath(path) : inside).split("/").map(encodeURIComponent).join("/");
}

function physicalLocation(uri: string, source: SourceText, span: Span) {
  if (source.generated) return { artifactLocation: { uri } };
  const start = source.position(span.start);
  const end = source.position(span.end);
  const region = { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column };
  return { artifactLocation: { uri }, region };
}

/** GitHub links a related location only where the message refers to it. */
function messageOf(diagnostic: Diagnostic, source: SourceText): string {
  const { message, notes = [], origin, help } = diagnostic;
  return [
    literal(message),
    ...quotedOp(diagnostic, source).map((op) => `in: ${literal(op)}`),
    ...relatedLabels(diagnostic).map(
      (label, index) => `note: [${literal(label.message).replace(/\\?([[\]])/g, "\\$1")}](${index + 1})`,
    ),
    ...[...notes, ...(origin ? [originNote(origin)] : [])].map((note) => `note: ${literal(note)}`),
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

/** The results come before the tool, so that they stream and only the rules that were broken are described. */
export function createReporter({ version }: ReportOptions): Reporter {
  const comma = commas();
  const ruleIndexes = new Map<string, number>();
  let executionSuccessful = true;
  return {
    opening:
      '{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0",' +
      '"runs":[{"columnKind":"utf16CodeUnits","results":[',
    *file({ path, source, diagnostics }) {
      if (diagnostics.length === 0) return;
      const uri = uriOf(path);
      const fingerprintOf = fingerprinter(portablePath(path));
      for (const diagnostic of diagnostics) {
        if (isFailure(diagnostic)) executionSuccessful = false;
        if (!ruleIndexes.has(diagnostic.rule)) ruleIndexes.set(diagnostic.rule, ruleIndexes.size);
        const related = relatedLabels(diagnostic).map(({ span, message }, index) => ({
          id: index + 1,
          physicalLocation: physicalLocation(uri, source, span),
          message: { text: literal(message) },
        }));
        const result = {
          ruleId: diagnostic.rule,
          ruleIndex: ruleIndexes.get(diagnostic.rule),
          level: diagnostic.severity,
          message: { text: messageOf(diagnostic, source) },
          locations: [{ physicalLocation: physicalLocation(uri, source, diagnostic.span) }],
          ...(related.length > 0 && { relatedLocations: related }),
          partialFingerprints: { "mlirLint/v1": fingerprintOf(diagnostic) },
        };
        yield `${comma()}\n${printableJson(result)}`;
      }
    },
    closing() {
      const rules = [...ruleIndexes.keys()].map((id) => {
        const rule = allRules.find((each) => each.id === id);
        return rule ? descriptorOf(rule) : { id };
      });
      const tool = printableJson({ driver: { name: "mlir-lint", version, rules } });
      return [`\n],"tool":${tool},\n"invocations":[{"executionSuccessful":${executionSuccessful}}]}]}\n`];
    },
  };
}
