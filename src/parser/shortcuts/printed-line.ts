import type { Location } from "../../ast/location.ts";
import type { ModuleState } from "../module-state.ts";
import { Char } from "../scan/char.ts";
import type { Scanner } from "../scan/scanner.ts";
import { numberBefore, type ValueName } from "../scan/value-name.ts";
import { InlineLocation, inlineLocationEnd } from "./inline-location.ts";
import type { GenericTail } from "./tail-cache.ts";

const NUMBERED_LOCATION = / loc\(#loc[1-9]\d{0,8}\)/y;

/** Reads the parts of a line that is in the printer's own spacing. It makes no tokens, and builds nothing. */
export class PrintedLine {
  /** The offset after what has been read. Reading an optional part that is absent does not move it. */
  at = 0;
  private readonly text: string;
  /** A number is a quicker key than a name. */
  private readonly locationsByNumber = new Map<number, Location>();

  constructor(
    private readonly scanner: Scanner,
    private readonly state: ModuleState,
  ) {
    this.text = scanner.text;
  }

  /** Starts a line, with its `%a, %b = ` if it has one. */
  resultsAt(start: number): ValueName[] | undefined {
    const { text } = this;
    if (start >= this.scanner.end) return undefined;
    const names: ValueName[] = [];
    const end = this.scanner.printedNames(start, names);
    const assigns = text.charCodeAt(end) === Char.Space && text.charCodeAt(end + 1) === Char.Equals;
    this.at = end > start ? end + " = ".length : start;
    return end === start || (assigns && text.charCodeAt(end + 2) === Char.Space) ? names : undefined;
  }

  atQuote(): boolean {
    return this.text.charCodeAt(this.at) === Char.Quote;
  }

  accept(word: string): boolean {
    const found = this.text.startsWith(word, this.at);
    if (found) this.at += word.length;
    return found;
  }

  /** Consumes a word that has a space on each side. */
  acceptWord(word: string): boolean {
    const { text, at } = this;
    const end = at + 1 + word.length;
    const found =
      text.charCodeAt(at) === Char.Space && text.startsWith(word, at + 1) && text.charCodeAt(end) === Char.Space;
    if (found) this.at = end + 1;
    return found;
  }

  /** Reads a quoted string, and gives it with its quotes. */
  quoted(): string {
    const start = this.at;
    if (this.atQuote()) this.at = this.text.indexOf('"', start + 1) + 1 || start;
    return this.text.slice(start, this.at);
  }

  /** `(%a, %b)`. */
  operands(): ValueName[] | undefined {
    if (this.text.charCodeAt(this.at) !== Char.LParen) return undefined;
    const names: ValueName[] = [];
    const end = this.scanner.printedNames(this.at + 1, names);
    if (this.text.charCodeAt(end) !== Char.RParen) return undefined;
    this.at = end + 1;
    return names;
  }

  /** Reads the attributes and types of a generic op, if the grammar has parsed the same text before. */
  tail(operandCount: number): GenericTail | undefined {
    const tail = this.text.charCodeAt(this.at) === Char.Space ? this.state.tails.find(this.at + 1) : undefined;
    if (tail?.signature.inputs.length !== operandCount) return undefined;
    this.at += 1 + tail.length;
    return tail;
  }

  /** ` loc(#loc12)`, or a location that is written out. */
  location(): Location | undefined {
    const { text, at } = this;
    if (text.charCodeAt(at) !== Char.Space) return undefined;
    NUMBERED_LOCATION.lastIndex = at;
    if (!NUMBERED_LOCATION.test(text)) return this.inlineLocation();
    const end = NUMBERED_LOCATION.lastIndex - 1;
    const number = numberBefore(text, end);
    let location = this.locationsByNumber.get(number);
    if (!location) {
      const start = at + " loc(".length;
      location = this.state.aliases.location(text.slice(start, end), start);
      this.locationsByNumber.set(number, location);
    }
    this.at = end + 1;
    return location;
  }

  private inlineLocation(): Location | undefined {
    const { text } = this;
    const start = this.at + " loc(".length;
    const end = text.startsWith(" loc(", this.at) ? inlineLocationEnd(text, start) : undefined;
    if (end === undefined || text.charCodeAt(end) !== Char.RParen) return undefined;
    this.at = end + 1;
    return new InlineLocation(text, start);
  }

  /** A location or a dictionary would still belong to the op, even on a later line. */
  atEndOfOp(): boolean {
    const next = this.text.charCodeAt(this.scanner.skipBlanks(this.at));
    return next !== Char.LowerL && next !== Char.LBrace;
  }
}
