import type { Range } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { memoize } from "../collections/memoize.ts";
import { withAllFixes } from "../config/settings.ts";
import { fixSource, type Linted } from "../engine/fixes/rounds.ts";
import { lintSource } from "../engine/lint-source.ts";
import { type LoadedModule, load } from "../engine/load.ts";
import { PassLog } from "../engine/pass-log.ts";
import type { Run } from "../engine/run.ts";
import type { Edit } from "../source/edit.ts";
import { SourceText, withLineFeeds } from "../source/source-text.ts";
import type { Span } from "../source/span.ts";
import type { Input } from "../workspace/plan-run.ts";
import { Names } from "./names.ts";

/** One version of a document under one config. What is known of it is computed on request, and goes with it. */
export class Snapshot {
  /** A copy, since the library changes its own with each edit. */
  readonly document: TextDocument;
  readonly source: SourceText;
  private lintResult: Linted | undefined;
  private loadedModules: readonly LoadedModule[] | undefined;
  private readonly namesIn = memoize((module: LoadedModule) => new Names(module.parse(), module.span));

  constructor(
    open: TextDocument,
    readonly input: Input,
    private readonly run: Run,
  ) {
    this.document = TextDocument.create(open.uri, open.languageId, open.version, open.getText());
    // Every character keeps its offset, so nothing is cut out, and a byte-order mark becomes a space.
    this.source = new SourceText(input.path, withLineFeeds(open.getText().replace(/^\uFEFF/, " ")));
  }

  private lint(source: SourceText, settings = this.input.settings) {
    const { logEntry } = this.input;
    // Each lint of a file in a folder of dumps starts its log anew.
    return lintSource(source, settings, this.run, logEntry && { ...logEntry, log: new PassLog() });
  }

  get linted(): Linted {
    this.lintResult ??= { source: this.source, ...this.lint(this.source) };
    return this.lintResult;
  }

  /** The edits of all the safe fixes. It lints the text again, at least once. */
  safeEdits(): readonly Edit[] {
    const lint = (source: SourceText) => this.lint(source, withAllFixes(this.input.settings));
    return fixSource({ source: this.source, ...lint(this.source) }, lint, false).edits;
  }

  get modules(): Names[] {
    return this.loaded.map(this.namesIn);
  }

  moduleAt(offset: number): Names | undefined {
    const module = this.loaded.find(({ span }) => span.start <= offset && offset <= span.end);
    return module && this.namesIn(module);
  }

  rangeOf({ start, end }: Span): Range {
    return { start: this.document.positionAt(start), end: this.document.positionAt(end) };
  }

  private get loaded(): readonly LoadedModule[] {
    if (!this.loadedModules) {
      const { dialects, splitInputFile } = this.input.settings;
      const { sections } = load(this.source, { dialects, splitInputFile }, this.run);
      this.loadedModules = sections.flatMap(({ modules }) => modules);
      this.run.finishInput(this.source);
    }
    return this.loadedModules;
  }
}
