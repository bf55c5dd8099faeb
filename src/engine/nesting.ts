/**
 * Tracks the bracket depth of a text.
 * It scans lazily and only forwards, so offsets must be asked for in ascending order.
 */
export class Nesting {
  private depth = 0;
  /** Angle brackets count only outside all others, where they cannot be comparisons. */
  private angles = 0;
  private lastCode = "";

  constructor(
    private readonly text: string,
    private at: number,
  ) {}

  /**
   * Whether all that came before the offset is complete: every bracket is closed, and no `:`, `=`, `,` or `->`
   * dangles.
   */
  isCompleteAt(offset: number): boolean {
    for (; this.at < offset; this.at++) this.step(this.text.charAt(this.at));
    return this.depth <= 0 && this.angles <= 0 && !/[:=,-]/.test(this.lastCode);
  }

  private step(char: string): void {
    if (char <= " ") return;
    if (char === "/" && this.text[this.at + 1] === "/") {
      this.skipUntil(() => false);
      return;
    }
    if (char === ">" && this.lastCode === "-") return;
    this.lastCode = char;
    if (char === '"') this.skipUntil((next) => next === '"');
    else if ("{([".includes(char)) this.depth++;
    else if ("})]".includes(char)) this.depth--;
    else if (this.depth === 0 && char === "<") this.angles++;
    else if (this.depth === 0 && char === ">") this.angles--;
  }

  /** Moves to the closing character, or to the end of the line. */
  private skipUntil(closes: (char: string) => boolean): void {
    for (this.at++; this.at < this.text.length; this.at++) {
      const char = this.text.charAt(this.at);
      if (char === "\n" || closes(char)) return;
      if (char === "\\" && this.text[this.at + 1] !== "\n") this.at++;
    }
  }
}
