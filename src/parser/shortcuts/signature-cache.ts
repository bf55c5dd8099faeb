const MOST_SIGNATURES = 16_384;
/** An alias means something else in the next module, and each module lists its own quantized types. */
const BOUND_TO_MODULE = /[#!][\w$-]+(?![\w$.<-])|!quant/;

/** Long payloads are cut out of the text, so two that look alike may differ. */
export const mayBeCut = (text: string): boolean => text.includes('"0x');

/**
 * Caches parsed attributes and types by their text.
 * Those that mean the same in any module go in a map that outlives this one.
 */
export class SignatureCache<Meaning> {
  private readonly ofModule = new Map<string, Meaning>();

  constructor(private readonly lasting: Map<string, Meaning>) {}

  get(text: string): Meaning | undefined {
    return this.lasting.get(text) ?? this.ofModule.get(text);
  }

  set(text: string, meaning: Meaning): void {
    if (mayBeCut(text)) return;
    const map = BOUND_TO_MODULE.test(text) ? this.ofModule : this.lasting;
    if (map.size >= MOST_SIGNATURES) map.clear();
    map.set(text, meaning);
  }
}
