import { groupBy } from "../collections/group-by.ts";
import { severityOf } from "../config/active-rules.ts";
import { matchesRule, rulesMatching, unknownRule } from "../config/rule-patterns.ts";
import type { Settings } from "../config/settings.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { isFailure } from "../diagnostics/failure.ts";
import { didYouMean } from "../diagnostics/suggest.ts";
import { invalidSuppression } from "../passes/input/invalid-suppression.ts";
import { unusedSuppression } from "../passes/input/unused-suppression.ts";
import type { SourceText } from "../source/source-text.ts";
import type { Span } from "../source/span.ts";
import { type DisableComment, removalOfComment, removalOfName } from "./fixes/comment.ts";
import { inputDiagnostic } from "./input-diagnostic.ts";

const DIRECTIVES = ["mlir-lint-disable-line", "mlir-lint-disable-next-line", "mlir-lint-disable-file"];
const DIRECTIVE_START = "mlir-lint-disable";
const WHOLE_FILE = 0;

/** One rule or group that a comment turns off. */
interface Suppression {
  readonly pattern: string;
  readonly line: number;
  readonly span: Span;
  readonly comment: DisableComment;
}

const coverOf = ({ line, pattern }: Suppression): string => `${line} ${pattern}`;

/** Whether a comment opens right before the offset, outside any string. */
function opensComment(text: string, lineStart: number, offset: number): boolean {
  const before = text.slice(lineStart, offset);
  if (!/\/\/\s*$/.test(before.slice(-80))) return false;
  let inString = false;
  for (const [token] of before.matchAll(/\\.|"|\/\//g)) {
    if (token === '"') inString = !inString;
    else if (token === "//" && !inString) return true;
  }
  return false;
}

/** The first line from this one on that is more than a comment, so that several comments can precede one op. */
function nextCodeLine(source: SourceText, from: number): number {
  const isCode = ({ start, end }: Span) => !/^\s*(\/\/|$)/.test(source.text.slice(start, end));
  let line = from;
  while (line < source.lineCount && !isCode(source.lineSpan(line))) line++;
  return line;
}

function parseSuppressions(source: SourceText) {
  const { text } = source;
  const suppressions: Suppression[] = [];
  const faults: { message: string; span: Span; help?: string }[] = [];
  if (!source.mayHaveComments) return { suppressions, faults };
  let codeLine = 0;
  for (let at = text.indexOf(DIRECTIVE_START), end = 0; at >= 0; at = text.indexOf(DIRECTIVE_START, end)) {
    const ownLine = source.lineOf(at);
    const lineSpan = source.lineSpan(ownLine);
    end = lineSpan.end;
    if (!opensComment(text, lineSpan.start, at)) continue;
    const [content = ""] = text.slice(at, end).split(/\s(?:--|\/\/)(?:\s|$)/, 1);
    const [directive, ...named] = [...content.matchAll(/[^\s,]+/g)].map(({ 0: word, index }) => ({
      pattern: word,
      span: { start: at + index, end: at + index + word.length },
    }));
    if (!directive) continue;
    if (!DIRECTIVES.includes(directive.pattern)) {
      const message = `there is no directive "${directive.pattern}"${didYouMean(directive.pattern, DIRECTIVES)}`;
      faults.push({ message, span: directive.span, help: `use ${DIRECTIVES.join(", ")}` });
      continue;
    }
    if (codeLine <= ownLine) codeLine = nextCodeLine(source, ownLine + 1);
    const line = [ownLine, codeLine][DIRECTIVES.indexOf(directive.pattern)] ?? WHOLE_FILE;
    const names = named.length > 0 ? named : [{ ...directive, pattern: "*" }];
    const comment = { directive: at, names: names.map(({ span }) => span) };
    for (const { pattern, span } of names) {
      if (rulesMatching(pattern).length > 0) suppressions.push({ pattern, span, line, comment });
      else
        faults.push({ message: unknownRule(pattern), span, help: "name rules first, and put any reason after ` -- `" });
    }
  }
  return { suppressions, faults };
}

/**
 * Makes a test of whether an error may hide the finding that a comment is for. Any error ends the checks of its op, and
 * after a fault in reading or in the use of a value, other ops go unchecked too.
 */
function linesInDoubt(source: SourceText, diagnostics: readonly Diagnostic[]): (line: number) => boolean {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.some(({ rule }) => /^(?:syntax|ir|internal)\//.test(rule))) return () => true;
  const lines = new Set(errors.map(({ span }) => source.lineOf(span.start)));
  return (line) => (line === WHOLE_FILE ? lines.size > 0 : lines.has(line));
}

/** The `mlir-lint-disable-…` comments of one file. */
export class Suppressions {
  private readonly comments: ReturnType<typeof parseSuppressions>;
  /** One comment for each line and pattern. Its repeats cover the same findings. */
  private readonly byLine: Map<number, Suppression[]>;

  constructor(private readonly source: SourceText) {
    this.comments = parseSuppressions(source);
    const distinct = new Map(this.comments.suppressions.map((each) => [coverOf(each), each]));
    this.byLine = groupBy(distinct.values(), ({ line }) => line);
  }

  disables(rule: string, span: Span): boolean {
    return this.covering(rule, span).length > 0;
  }

  /** Drops the findings that the comments cover, and reports the comments that are wrong or unused. */
  applyTo(diagnostics: Diagnostic[], settings: Settings): Diagnostic[] {
    const { suppressions, faults } = this.comments;
    if (suppressions.length === 0 && faults.length === 0) return diagnostics;
    const used = new Set<string>();
    const kept = diagnostics.filter((diagnostic) => {
      const covering = isFailure(diagnostic) ? [] : this.covering(diagnostic.rule, diagnostic.span);
      for (const suppression of covering) used.add(coverOf(suppression));
      return covering.length === 0;
    });

    // A comment for a rule that this run leaves out, such as one of another target, may be needed in the next.
    const ranInFull = ({ pattern }: Suppression) =>
      pattern === "*" || rulesMatching(pattern).every((rule) => severityOf(rule, settings));
    const idle = suppressions.filter((suppression) => !used.has(coverOf(suppression)) && ranInFull(suppression));
    const idleIn = groupBy(idle, ({ comment }) => comment);
    const mayBeNeeded = linesInDoubt(this.source, kept);
    const removalOf = (comment: DisableComment, name: Span) =>
      idleIn.get(comment)?.length === comment.names.length
        ? removalOfComment(this.source, comment)
        : removalOfName(this.source, comment, name);
    const unused = idle.flatMap(({ pattern, line, span, comment }) =>
      inputDiagnostic(unusedSuppression, settings, {
        message: `unused comment: there is no finding${pattern === "*" ? "" : ` of ${pattern}`} ${line === WHOLE_FILE ? "in this file" : `on line ${line}`}`,
        span,
        help: "remove it, so that it cannot hide a later fault",
        fix: mayBeNeeded(line) ? undefined : removalOf(comment, span),
      }),
    );
    return [...kept, ...unused, ...faults.flatMap((fault) => inputDiagnostic(invalidSuppression, settings, fault))];
  }

  private covering(rule: string, span: Span): Suppression[] {
    if (this.byLine.size === 0) return [];
    return [this.source.lineOf(span.start), WHOLE_FILE]
      .flatMap((line) => this.byLine.get(line) ?? [])
      .filter(({ pattern }) => matchesRule(pattern, rule));
  }
}
