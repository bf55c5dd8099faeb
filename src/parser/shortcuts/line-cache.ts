import type { OpParts } from "../op-reader.ts";
import type { RawText } from "../scan/raw-text.ts";
import { type ValueName, valueName } from "../scan/value-name.ts";
import type { SignatureCache } from "./signature-cache.ts";
import { tailOfLine } from "./tail-cache.ts";

/** A value name as the scanner reads it. The other branch passes over a string, which may hold a `%`. */
const NAME_OR_STRING = /%(?:\d+|[A-Za-z_$.-][\w$.-]*)(?:#\d+)?|"[^"\\]*(?:\\.[^"\\]*)*"/g;
const NEXT_TOKEN = /\w+|\S/y;
/** Replaces each operand's name in a key. It is safe because a line cannot contain a line break. */
const OPERAND_MARK = "\n";

/** The rest of a custom op's line. Two that differ only in their operands' names have the same key. */
export interface Line {
  readonly key: string;
  readonly uses: readonly ValueName[];
  readonly end: number;
}

export interface KnownLine {
  readonly parts: OpParts;
  /** For each operand, its position among the names on the line. */
  readonly order: readonly number[];
}

/** A model repeats its layers. Reusing a line saves reading it, and lets ops share one map of attributes. */
export class LineCache {
  private readonly passedOver = new Set<string>();

  constructor(
    private readonly raw: RawText,
    private readonly known: SignatureCache<KnownLine>,
  ) {}

  lineAt(start: number, opName: string, resultCount: number): Line | undefined {
    if (this.passedOver.has(opName)) return undefined;
    const { raw } = this;
    const text = tailOfLine(raw, start);
    // Without types there is little to save.
    if (!text.includes(":")) return undefined;
    const uses: ValueName[] = [];
    const blanked = text.replace(NAME_OR_STRING, (found: string, at: number) => {
      if (found[0] === '"') return found;
      uses.push(valueName(found, start + at, start + at + found.length));
      return OPERAND_MARK;
    });
    const end = start + text.length;
    // The next token is part of the key, since it can decide whether the op continues on the next line.
    const next = raw.match(NEXT_TOKEN, raw.skipBlanks(end));
    return { key: `${opName} ${resultCount} ${next} ${blanked}`, uses, end };
  }

  find({ key, uses }: Line): OpParts | undefined {
    const known = this.known.get(key);
    return known && { ...known.parts, operands: known.order.flatMap((at) => uses[at] ?? []) };
  }

  /** Stops caching the ops of this name. It is for ops with regions, which can never be shared. */
  passOver(opName: string): void {
    this.passedOver.add(opName);
  }

  /** `parts` must have no regions, and be what was read from exactly that line. */
  remember({ key, uses }: Line, parts: OpParts): void {
    if (parts.successors.length > 0) return;
    const order = parts.operands.map(({ start, end }) =>
      uses.findIndex((use) => use.start === start && use.end === end),
    );
    if (order.includes(-1) || order.length !== uses.length) return;
    this.known.set(key, { parts, order });
  }
}
