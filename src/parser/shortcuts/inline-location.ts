// A dump without location aliases spells a name and a call stack at every op, which is most of its text.
import type { Location } from "../../ast/location.ts";
import { LIMITS } from "../limits.ts";

const STRING = String.raw`"[^"\\\n]*"`;
const FILE = String.raw`${STRING}:\d+:\d+(?: to \d*:\d+)?`;
/** A whole location without parts, or the opening of one that has some. */
const PIECE = new RegExp(String.raw`callsite\(|fused\[|unknown|${FILE}|${STRING}\(?`, "y");

const UNKNOWN: Location = { kind: "unknown" };

/** Follows a location in the printer's own spacing. Any other, and one with an alias or an escape, is left to the grammar. */
class LocationText {
  constructor(
    private readonly text: string,
    public at: number,
    /** When false, only the end is found, and any well-formed location is read as `unknown`. */
    private readonly builds: boolean,
  ) {}

  read(depth = 1): Location | undefined {
    const { text, at: start, builds } = this;
    PIECE.lastIndex = start;
    if (depth >= LIMITS.valueDepth || !PIECE.test(text)) return undefined;
    const end = PIECE.lastIndex;
    this.at = end;
    switch (text[start]) {
      case "u":
        return UNKNOWN;
      case "c": {
        const callee = this.read(depth + 1);
        const caller = callee && this.accept(" at ") && this.read(depth + 1);
        if (!callee || !caller || !this.accept(")")) return undefined;
        return builds ? { kind: "callsite", callee, caller } : UNKNOWN;
      }
      case "f":
        return this.fused(depth);
    }
    const child = text[end - 1] === "(" ? this.read(depth + 1) : undefined;
    if (text[end - 1] === "(" && !(child && this.accept(")"))) return undefined;
    if (!builds) return UNKNOWN;
    const [, name = "", position = ""] = text.slice(start, end).split('"');
    const isFile = position.startsWith(":");
    return isFile
      ? { kind: "file", file: name, line: Number.parseInt(position.slice(1), 10) }
      : { kind: "name", name, child };
  }

  private fused(depth: number): Location | undefined {
    const parts: Location[] = [];
    do {
      const part = this.read(depth + 1);
      if (!part) return undefined;
      parts.push(part);
    } while (this.accept(", "));
    return this.accept("]") ? { kind: "fused", parts } : undefined;
  }

  private accept(word: string): boolean {
    const found = this.text.startsWith(word, this.at);
    if (found) this.at += word.length;
    return found;
  }
}

/** Where the content of a `loc(…)` ends. Undefined where the grammar must read it. */
export function inlineLocationEnd(text: string, start: number): number | undefined {
  const location = new LocationText(text, start, false);
  return location.read() && location.at;
}

/** A location for which `inlineLocationEnd` has found an end. */
export class InlineLocation {
  constructor(
    private readonly text: string,
    private readonly start: number,
  ) {}

  get kind(): "deferred" {
    return "deferred";
  }

  build(): Location {
    return new LocationText(this.text, this.start, true).read() ?? UNKNOWN;
  }
}
