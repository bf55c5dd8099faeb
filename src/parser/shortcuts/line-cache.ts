import type { OpParts } from "../op-reader.ts";
import type { Scanner } from "../scan/scanner.ts";
import type { ValueName } from "../scan/value-name.ts";
import type { SignatureCache } from "./signature-cache.ts";
import { tailOfLine } from "./tail-cache.ts";

const NEXT_TOKEN = /\w+|\S/y;
/** Stands around the number of operands that a key leaves out. It is safe because a line cannot contain a line break. */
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
    private readonly raw: Scanner,
    private readonly known: SignatureCache<KnownLine>,
  ) {}

  lineAt(start: number, opName: string, resultCount: number): Line | undefined {
    if (this.passedOver.has(opName)) return undefined;
    const { raw } = this;
    const text = tailOfLine(raw, start);
    // Without types there is little to save.
    if (!text.includes(":")) return undefined;
    const uses: ValueName[] = [];
    let [blanked, copied] = ["", 0];
    let [quote, afterString] = [text.indexOf('"'), 0];
    for (let at = text.indexOf("%"); at >= 0; at = text.indexOf("%", Math.max(at + 1, copied))) {
      // A string may hold a `%`.
      while (quote >= 0 && quote < at) {
        afterString = (raw.stringEnd(start + quote) ?? Infinity) - start;
        quote = text.indexOf('"', afterString);
      }
      if (at < afterString) continue;
      const count = uses.length;
      const namesEnd = raw.printedNames(start + at, uses) - start;
      if (uses.length === count) continue;
      blanked += `${text.slice(copied, at)}${OPERAND_MARK}${uses.length - count}${OPERAND_MARK}`;
      copied = namesEnd;
    }
    blanked += text.slice(copied);
    const end = start + text.length;
    // The next token is part of the key, since it can decide whether the op continues on the next line.
    const next = raw.match(NEXT_TOKEN, raw.skipBlanks(end));
    return { key: `${opName} ${resultCount} ${next} ${blanked}`, uses, end };
  }

  find({ key, uses }: Line): OpParts | undefined {
    const known = this.known.get(key);
    if (!known) return undefined;
    const { operandTypes, resultTypes, attributes, regions, successors } = known.parts;
    const operands = known.order.map((at) => uses[at] as ValueName);
    return { operands, operandTypes, resultTypes, attributes, regions, successors };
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
