import type { Attributes } from "../../ast/attributes.ts";
import type { Type } from "../../ast/types.ts";
import type { Dialects } from "../../dialects/dialects.ts";
import type { SourceText } from "../../source/source-text.ts";
import type { KnownLine } from "./line-cache.ts";
import type { GenericTail } from "./tail-cache.ts";

/** What earlier units have taught the parser. The sections of a pass log, or the files of one model, repeat each other. */
export class KnownSignatures {
  readonly types = new Map<string, Type>();
  readonly tails = new Map<string, GenericTail>();
  readonly attributes = new Map<string, Attributes>();
  readonly lines = new Map<string, KnownLine>();
}

/** A slice of a text keeps all of it in memory, so the spellings are dropped after this many characters of input. */
const MOST_RETAINED = 4_000_000;

let current: { spellings: KnownSignatures; dialects: Dialects; source: SourceText; retained: number } | undefined;

export function knownSignaturesFor(source: SourceText, dialects: Dialects): KnownSignatures {
  if (current && current.source !== source) {
    current.retained += current.source.text.length;
    current.source = source;
  }
  if (!current || current.dialects !== dialects || current.retained > MOST_RETAINED) {
    current = { spellings: new KnownSignatures(), dialects, source, retained: 0 };
  }
  return current.spellings;
}
