import { Char } from "./char.ts";

export const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}", "<": ">" };
const BRACKET_OR_QUOTE = /[-"()[\]{}<>/]/g;

/** Searches in one module's text that need no tokens. None recurses or backtracks, so any length is safe. */
export class RawText {
  private knownLine = { from: 0, end: -1 };

  constructor(
    readonly text: string,
    readonly start: number,
    readonly end: number,
  ) {}

  /** What a sticky pattern matches here, or else nothing. */
  match(pattern: RegExp, at: number): string {
    pattern.lastIndex = at;
    return pattern.test(this.text) ? this.text.slice(at, Math.min(pattern.lastIndex, this.end)) : "";
  }

  /** The offset of the next line break. Remembered, because a whole dump may be one line. */
  lineEnd(from: number): number {
    const known = this.knownLine;
    if (from < known.from || from > known.end) {
      const found = this.text.indexOf("\n", from);
      known.from = from;
      known.end = found < 0 || found > this.end ? this.end : found;
    }
    return known.end;
  }

  /** Passes over white space and comments. */
  skipBlanks(from: number): number {
    const { text, end } = this;
    let at = from;
    while (at < end) {
      const code = text.charCodeAt(at);
      if (code === Char.Space || code === Char.LineFeed || code === Char.Return || code === Char.Tab) at++;
      else if (code === Char.Slash && text.charCodeAt(at + 1) === Char.Slash) at = this.lineEnd(at);
      else if (code === Char.Nul) at++;
      else break;
    }
    return at;
  }

  startsLine(offset: number): boolean {
    let at = offset - 1;
    while (at >= this.start && (this.text[at] === " " || this.text[at] === "\t")) at--;
    return at < this.start || this.text[at] === "\n";
  }

  /** The offset after the closing quote; undefined where the line has none. */
  stringEnd(quote: number): number | undefined {
    const { text } = this;
    const limit = this.lineEnd(quote);
    for (let at = text.indexOf('"', quote + 1); at >= 0 && at < limit; at = text.indexOf('"', at + 1)) {
      let before = at;
      while (text[before - 1] === "\\") before--;
      if ((at - before) % 2 === 0) return at + 1;
    }
    return undefined;
  }

  /**
   * The offset after the bracket that closes this one; undefined where the brackets do not match.
   * `->` closes nothing. In the body of a dialect attribute or type, `//` is no comment.
   */
  balancedEnd(open: number, hasComments = false): number | undefined {
    const { text } = this;
    const expected: string[] = [];
    let at: number | undefined = open;
    while (at !== undefined) {
      BRACKET_OR_QUOTE.lastIndex = at;
      if (!BRACKET_OR_QUOTE.test(text) || BRACKET_OR_QUOTE.lastIndex > this.end) break;
      at = BRACKET_OR_QUOTE.lastIndex;
      const found = text.charAt(at - 1);
      const closer = CLOSERS[found];
      if (closer) expected.push(closer);
      else if (found === '"') at = this.stringEnd(at - 1);
      else if (found === "/") at = hasComments && text[at] === "/" ? this.lineEnd(at) : at;
      else if (found === "-") at += text[at] === ">" ? 1 : 0;
      else if (found !== expected.pop()) break;
      else if (expected.length === 0) return at;
    }
    return undefined;
  }
}
