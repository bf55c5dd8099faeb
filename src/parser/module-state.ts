import type { QuantizedType, Type } from "../ast/types.ts";
import type { SourceText } from "../source/source-text.ts";
import type { Span } from "../source/span.ts";
import type { Aliases } from "./build/aliases.ts";
import { TreeBuilder } from "./build/tree.ts";
import { TypeBuilder } from "./build/types.ts";
import type { Recorder } from "./layout/recorder.ts";
import type { Scanner } from "./scan/scanner.ts";
import type { KnownSignatures } from "./shortcuts/known-signatures.ts";
import { LineCache } from "./shortcuts/line-cache.ts";
import { SignatureCache } from "./shortcuts/signature-cache.ts";
import { TailCache } from "./shortcuts/tail-cache.ts";

/** All that the grammar builds and remembers while it reads one module. */
export class ModuleState {
  readonly tree: TreeBuilder;
  readonly types: TypeBuilder;
  readonly tails: TailCache;
  readonly lines: LineCache;
  readonly quantizedByText = new Map<string, Type>();
  readonly quantizedTypes: { readonly type: QuantizedType; readonly span: Span }[] = [];

  constructor(
    readonly source: SourceText,
    raw: Scanner,
    known: KnownSignatures,
    readonly aliases: Aliases,
    /** Present while one op is read again for its spans. */
    readonly recorder?: Recorder,
  ) {
    this.tree = new TreeBuilder(raw.start, raw.end, recorder);
    this.types = new TypeBuilder(known.types, this.tree);
    this.tails = new TailCache(source, raw, known);
    this.lines = new LineCache(raw, new SignatureCache(known.lines));
  }
}
