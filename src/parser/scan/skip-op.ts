import type { RawText } from "./raw-text.ts";

const NAME = String.raw`[\w$.\-]+`;
const OP_NAME = String.raw`[A-Za-z_]\w*\.[\w$.]+`;

/** What a line looks like when it starts an op, a block or an alias, rather than going on with an op. */
const STATEMENT_START = new RegExp(
  [
    String.raw`(?:%${NAME}(?::\d+)?,\s*){0,256}%[\w$.\-][^=\n()\[\]{}<>]*=\s*["A-Za-z_]`,
    String.raw`"${OP_NAME}"\s*\(`,
    String.raw`${OP_NAME}(?![\w$.]|[ \t]*[=,])`,
    String.raw`(?:return|call|module|func)(?![\w$.]|[ \t]*[=,])`,
    String.raw`\^${NAME}(?:\(%${NAME}\s*:|\s*:)`,
    String.raw`[#!]${NAME}\s*=`,
    String.raw`\{-#`,
  ].join("|"),
  "y",
);

/** A dictionary on one line may start like an op, as `{tag.name}` does, but not like these. */
const UNLIKE_AN_ATTRIBUTE = new RegExp(
  String.raw`%${NAME}(?::\d+)? = "?${OP_NAME}|\^${NAME}\(%|"${OP_NAME}"\(|${OP_NAME} %`,
  "y",
);

const NAME_OR_MARK = new RegExp(String.raw`%${NAME}(?:#\d+)?|//|["\n()\[\]{}]`, "g");
const BLANK_TO_LINE_END = /[ \t\r]*(?:\n|\/\/)/y;

/** Finds the end of an op without knowing its syntax. It stops at each region, so that the ops inside can be read. */
export class OpSkipper {
  /** The value names passed over. */
  readonly names: string[] = [];
  private openBrackets = 0;
  private openBraces = 0;

  /** The brackets of a `damaged` op may not match, so line breaks are trusted over brackets to find its end. */
  constructor(
    private readonly raw: RawText,
    private readonly opStart: number,
    private readonly regionStart: number,
    private readonly damaged: boolean,
  ) {}

  /** Gives the offset of the next region's brace, or else that of the op's end. */
  advance(from: number, stopAtRegions: boolean): { readonly offset: number; readonly atRegion: boolean } {
    const { raw } = this;
    let at = from;
    for (;;) {
      NAME_OR_MARK.lastIndex = at;
      const found = NAME_OR_MARK.exec(raw.text);
      if (!found || found.index >= raw.end) return { offset: raw.end, atRegion: false };
      const { 0: mark, index } = found;
      at = index + mark.length;
      if (mark === '"') at = raw.stringEnd(index) ?? (this.damaged ? at : raw.lineEnd(index));
      else if (mark === "//") at = this.openBrackets > 0 && raw.text[index - 1] === ":" ? at : raw.lineEnd(index);
      else if (mark === "(" || mark === "[") this.openBrackets++;
      else if (mark === ")" || mark === "]") this.openBrackets = Math.max(0, this.openBrackets - 1);
      else if (mark === "{") {
        if (stopAtRegions && this.opensRegion(index)) return { offset: index, atRegion: true };
        this.openBraces++;
      } else if (mark === "}") {
        if (this.openBraces > 0) this.openBraces--;
        else if (!this.isStray(index)) return { offset: index, atRegion: false };
      } else if (mark === "\n") {
        at = raw.skipBlanks(at);
        if (this.endsBefore(at, stopAtRegions)) return { offset: index, atRegion: false };
      } else this.names.push(mark);
    }
  }

  private opensRegion(brace: number): boolean {
    const { raw } = this;
    if (this.openBraces > 0 && !this.damaged) return false;
    const first = raw.skipBlanks(brace + 1);
    if (raw.match(BLANK_TO_LINE_END, brace + 1) !== "") return this.startsStatement(first);
    return !this.damaged && raw.match(UNLIKE_AN_ATTRIBUTE, first) !== "";
  }

  private startsStatement(offset: number): boolean {
    return this.raw.match(STATEMENT_START, offset) !== "";
  }

  /**
   * Whether a `}` in the middle of a damaged op's line has lost its `{`.
   * That is more likely than that it closes an outer region.
   */
  private isStray(brace: number): boolean {
    const { raw } = this;
    return this.damaged && !raw.startsLine(brace) && raw.lineEnd(this.regionStart) < this.opStart;
  }

  private endsBefore(next: number, regionsAreRead: boolean): boolean {
    if (this.damaged && regionsAreRead) return this.startsStatement(next) || this.closesOuterRegion(next);
    return this.openBraces + this.openBrackets === 0 && this.startsStatement(next);
  }

  /** A lone brace, indented less than the op, belongs to the region around it even if the op left one open. */
  private closesOuterRegion(next: number): boolean {
    const { text } = this.raw;
    if (text[next] !== "}" || !this.raw.startsLine(this.opStart)) return false;
    return next - text.lastIndexOf("\n", next) < this.opStart - text.lastIndexOf("\n", this.opStart);
  }
}
