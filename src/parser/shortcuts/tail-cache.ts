import type { Attributes } from "../../ast/attributes.ts";
import type { FunctionType, Type } from "../../ast/types.ts";
import type { SourceText } from "../../source/source-text.ts";
import type { RawText } from "../scan/raw-text.ts";
import { SignatureCache } from "./signature-cache.ts";

/** The tail of a generic op is its attributes and types: all that follows the operands, up to the location. */
export interface GenericTail {
  readonly attributes: Attributes;
  readonly signature: Pick<FunctionType, "inputs" | "results">;
  readonly length: number;
}

export interface KnownTails {
  readonly tails: Map<string, GenericTail>;
  /** Attribute maps, keyed by the text of a tail before its types. */
  readonly attributes: Map<string, Attributes>;
  readonly types: ReadonlyMap<string, Type>;
}

/** One result, and no type that is an alias or a dialect's. */
const PLAIN_SIGNATURE = /: \(([\w<>?*, ]*)\) -> ([\w<>?*]+)$/;
const DENSE_PAYLOAD = /^(<?\{value = )dense<"0x([0-9a-fA-F]*)">/;
/** Room for the longest payload that is not cut out. */
const LONGEST_TAIL = 4608;

const withoutDigits = ({ input, 0: start, 1: opening }: RegExpExecArray, removed = 0): string =>
  `${opening}\n${start.length}+${removed}${input.slice(start.length)}`;

/** The rest of the line, up to any location. Empty where that is too long to be worth remembering. */
export function tailOfLine(raw: RawText, start: number): string {
  const { text } = raw;
  const lineEnd = raw.lineEnd(start);
  const end = text[lineEnd - 1] === "\r" ? lineEnd - 1 : lineEnd;
  const rest = text.slice(start, Math.min(end, start + LONGEST_TAIL + 1));
  // A location that is written out may be far longer than the op, so the search starts at the front.
  const location = text[end - 1] === ")" ? rest.indexOf("loc(") - 1 : -1;
  if (location >= 0 && rest[location] === " ") return rest.slice(0, location);
  return rest.length > LONGEST_TAIL ? "" : rest;
}

/**
 * A model repeats its layers, so most tails have been read before, or have the attributes of one that has. The end of a
 * tail is guessed from its line, and it is remembered only if the grammar ended exactly there.
 */
export class TailCache {
  private readonly tails: SignatureCache<GenericTail>;
  private readonly attributes: SignatureCache<Attributes>;

  constructor(
    private readonly source: SourceText,
    private readonly raw: RawText,
    private readonly known: KnownTails,
  ) {
    this.tails = new SignatureCache(known.tails);
    this.attributes = new SignatureCache(known.attributes);
  }

  find(start: number): GenericTail | undefined {
    const text = tailOfLine(this.raw, start);
    const key = this.keyOf(text, start);
    return this.tails.get(key) ?? this.withOtherDigits(key) ?? this.assemble(key, text.length);
  }

  remember(start: number, tail: GenericTail): void {
    if (tail.length > LONGEST_TAIL) return;
    const text = tailOfLine(this.raw, start);
    if (text.length !== tail.length) return;
    const key = this.keyOf(text, start);
    const payload = DENSE_PAYLOAD.exec(key);
    this.tails.set(payload ? withoutDigits(payload) : key, tail);
    const signature = PLAIN_SIGNATURE.exec(key);
    if (signature) this.attributes.set(key.slice(0, signature.index), tail.attributes);
  }

  /** A constant that differs from an earlier one only in the digits of its payload, as the biases of two layers do. */
  private withOtherDigits(key: string): GenericTail | undefined {
    const payload = DENSE_PAYLOAD.exec(key);
    const like = payload && this.tails.get(withoutDigits(payload));
    const value = like?.attributes.get("value");
    if (!like || value?.kind !== "elements" || value.content.form !== "hex") return undefined;
    const content = { ...value.content, digits: payload[2] };
    return { ...like, attributes: new Map(like.attributes).set("value", { ...value, content }) };
  }

  /** A new tail, from attributes and types that are all known. */
  private assemble(key: string, length: number): GenericTail | undefined {
    const signature = PLAIN_SIGNATURE.exec(key);
    const known = signature && this.attributes.get(key.slice(0, signature.index));
    if (!known) return undefined;
    const [, inputText, resultText = ""] = signature;
    const inputs = (inputText ? inputText.split(", ") : []).map((spelling) => this.known.types.get(spelling));
    const result = this.known.types.get(resultText);
    if (!result || !inputs.every((type) => type !== undefined)) return undefined;
    // The engine looks signatures up by their attribute map, so each gets a map of its own.
    const tail = { attributes: new Map(known), signature: { inputs, results: [result] }, length };
    this.tails.set(key, tail);
    return tail;
  }

  /**
   * Where a constant's payload was cut out, the key holds only its size, so layers that differ only in weights share
   * an entry.
   */
  private keyOf(text: string, start: number): string {
    const removed = this.source.hasGaps ? this.source.removedBetween(start, start + text.length) : 0;
    const payload = removed > 0 ? DENSE_PAYLOAD.exec(text) : null;
    return payload ? withoutDigits(payload, removed) : text;
  }
}
