import type { Span } from "../source/span.ts";
import { Nesting } from "./nesting.ts";

/** A stretch of text, split into its MLIR and the banners or log lines around it. */
export interface Sorted {
  readonly code: Span[];
  readonly logs: Span[];
}

/** How a printed module, or a function of a pass log, begins. */
const MODULE_START =
  /^[ \t]*((builtin\.)?module(\s*[@{]|\s+attributes\b|\s*$)|func\.func\b|func\s+(\w+\s+)?@|"(builtin\.module|func\.func)"\s*\(|[#!][\w.$-]+\s*=|\{-#)/;
/** How an op begins, and no line of a log. */
const CERTAIN_OP_START = /^[ \t]*(%[\w.$:-]+(, %[\w.$:-]+)* = |"[\w.$]+"\(|[a-z_]\w*\.[\w.$]+ %\w)/;
/** A name with a dialect, and then nothing, operands, a literal or a type. Or a bare name before an operand, or builtin's cast. */
const OP_WITHOUT_RESULTS =
  /^\s*([a-z_]\w*\.[\w.$]+(\s*$|\s*\(\s*[%)]|\s.*[%@{<"]|\s+[-\d[#!^]|\s(.*\s)?:\s*([a-z]+\d|index\b|none\b|[(!]))|[a-z_]+\s+(%[\w.$-]+\s*[:,]|@[\w.$-]+\s*[(:])|unrealized_conversion_cast\s)/;
/** How any other op may begin. A line that opens a brace is left to the parser too, since it may be a misspelt op. */
const OTHER_OP_START = /^\s*(%[\w.$-]|[#!][a-zA-Z_]|"[\w.$]+"\s*\(|.*\{\s*$)/;
/** An op whose first line has only keywords, and whose next goes on with a symbol, an attribute or a type. */
const WRAPPED_OP_START = /^[ \t]*[a-z_]\w*\.[\w.$]+( \w+)+\n[ \t]+(@[\w"]|[#!][\w.]+<)/;
/** How a line may continue an op that looked complete at the end of the line before. */
const CONTINUATION = /^\s*([){}\]:,^=]|\([%{)]|->|((private|public|nested)\s+)?@[\w"]|(attributes|loc|return|call)\b)/;
const NO_CODE = /^\s*(\/\/|$)/;
/** A logger's prefix, where the module begins on its line. */
const LOG_PREFIX = /^.*?[\]:] (?=module (@|\{|attributes \{))/;
/** No pattern needs more of a line than this, and some lines are megabytes long. */
const LINE_HEAD = 400;

export function nextLine(text: string, start: number, limit: number): number {
  const lineBreak = text.indexOf("\n", start);
  return lineBreak < 0 ? limit : Math.min(limit, lineBreak + 1);
}

const headOf = (text: string, start: number, end: number): string =>
  text.slice(start, Math.min(end, start + LINE_HEAD));

const mayStartOp = (line: string, text: string, start: number): boolean =>
  OTHER_OP_START.test(line) || OP_WITHOUT_RESULTS.test(line) || WRAPPED_OP_START.test(headOf(text, start, text.length));

/** Given the start of some MLIR, finds the start of the first line that does not belong to it. */
function endOfCode(text: string, { start, end }: Span): number {
  const nesting = new Nesting(text, start);
  let afterBrace = false;
  for (let at = nextLine(text, start, end), next = at; at < end; at = next) {
    next = nextLine(text, at, end);
    const first = text[at];
    // An indented line is inside something, unless a closing brace at the margin came just before.
    const isInside = (first === " " || first === "\t") && !afterBrace;
    afterBrace = first === "}";
    if (isInside || afterBrace || text.startsWith("#loc", at)) continue;
    const line = headOf(text, at, next);
    if (NO_CODE.test(line) || MODULE_START.test(line) || CONTINUATION.test(line) || mayStartOp(line, text, at))
      continue;
    if (nesting.isCompleteAt(at)) return at;
  }
  return end;
}

/**
 * Finds where log lines end and MLIR resumes.
 * Logs often quote single ops, so the start of a module is preferred to an op.
 */
function endOfLog(text: string, { start, end }: Span, isFirst: boolean): { logEnd: number; codeStart: number } {
  let logEnd = start;
  let loneOp: { logEnd: number; codeStart: number } | undefined;
  for (let at = start, next = at; at < end; at = next) {
    next = nextLine(text, at, end);
    const line = headOf(text, at, next);
    if (NO_CODE.test(line)) continue;
    if (MODULE_START.test(line)) return { logEnd, codeStart: at };
    const prefix = LOG_PREFIX.exec(line)?.[0].length;
    if (prefix) return { logEnd: at + prefix - 1, codeStart: at + prefix };
    if (isFirst ? mayStartOp(line, text, at) : CERTAIN_OP_START.test(line)) {
      loneOp ??= { logEnd, codeStart: at };
      if (logEnd === start) return loneOp;
    }
    logEnd = next;
  }
  return loneOp ?? { logEnd, codeStart: end };
}

/** Finds the lines before, between and after modules that are not MLIR. Whatever is in doubt counts as MLIR. */
export function sortOutLogs(text: string, { start, end }: Span): Sorted {
  const sorted: Sorted = { code: [], logs: [] };
  for (let at = start; at < end; ) {
    const { logEnd, codeStart } = endOfLog(text, { start: at, end }, at === start);
    if (logEnd > at) sorted.logs.push({ start: firstLogLine(text, at, logEnd), end: logEnd });
    if (codeStart === end) break;
    at = endOfCode(text, { start: codeStart, end });
    sorted.code.push({ start: codeStart, end: at });
  }
  return sorted;
}

/** Whether any line of a text starts a module, a function, an alias or an op. */
export const holdsMlir = (text: string): boolean =>
  new RegExp(`${MODULE_START.source}|${CERTAIN_OP_START.source}`, "m").test(text);

function firstLogLine(text: string, start: number, end: number): number {
  let at = start;
  while (at < end && NO_CODE.test(headOf(text, at, nextLine(text, at, end)))) at = nextLine(text, at, end);
  return at;
}
