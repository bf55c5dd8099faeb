import type { Dialects } from "../dialects/dialects.ts";
import { OperationGrammar } from "./grammar/operation-grammar.ts";
import { KnownSignatures } from "./shortcuts/known-signatures.ts";

/** What the parser reuses from one module to the next. */
export class ParserCache {
  private builtGrammar: OperationGrammar | undefined;
  private signatures = new WeakMap<Dialects, KnownSignatures>();

  /** Building the grammar takes milliseconds, so one serves every module. */
  get grammar(): OperationGrammar {
    this.builtGrammar ??= new OperationGrammar();
    return this.builtGrammar;
  }

  /** The same text may parse differently under other dialects. */
  signaturesFor(dialects: Dialects): KnownSignatures {
    const known = this.signatures.get(dialects) ?? new KnownSignatures();
    this.signatures.set(dialects, known);
    return known;
  }

  /** Drops everything that refers to a text that was parsed. */
  forgetTexts(): void {
    this.signatures = new WeakMap();
    this.builtGrammar?.forgetModule();
  }
}
