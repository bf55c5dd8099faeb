import { setTimeout as pause } from "node:timers/promises";
import { type Connection, type Diagnostic, TextDocuments } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { UserError } from "../diagnostics/user-error.ts";
import { Run } from "../engine/run.ts";
import type { RunOptions } from "../workspace/plan-run.ts";
import { Configs } from "./configs.ts";
import { atStart, diagnosticsOf } from "./diagnostics.ts";
import { Snapshot } from "./snapshot.ts";

/** A longer document is linted only when it is opened or saved. */
const LONGEST_LINTED_LIVE = 2_000_000;
/** Long enough for the edits that are already on their way to arrive. */
const SETTLING_MILLISECONDS = 5;

const ON_SAVE_ONLY = `above ${LONGEST_LINTED_LIVE / 1e6} million characters, a file is linted only when it is saved`;

/** The open documents, and their diagnostics. */
export class Documents {
  readonly configs: Configs;
  private readonly open = new TextDocuments(TextDocument);
  private readonly run = new Run();
  private readonly snapshots = new Map<string, Snapshot>();
  /** The version of each document when it was last opened or saved. */
  private readonly savedVersions = new Map<string, number>();
  /** For each document, the one update that may still publish. Any change replaces it. */
  private readonly updates = new Map<string, object>();

  constructor(
    private readonly connection: Connection,
    options: RunOptions,
  ) {
    const { open, savedVersions } = this;
    this.configs = new Configs(options, () => {
      for (const uri of open.keys()) void this.update(uri);
    });
    open.onDidOpen(({ document }) => savedVersions.set(document.uri, document.version));
    open.onDidChangeContent(({ document }) => {
      this.snapshots.delete(document.uri);
      void this.update(document.uri);
    });
    open.onDidSave(({ document }) => {
      savedVersions.set(document.uri, document.version);
      void this.update(document.uri);
    });
    open.onDidClose(({ document: { uri } }) => {
      for (const byUri of [this.snapshots, savedVersions, this.updates]) byUri.delete(uri);
      this.configs.close(uri);
      void connection.sendDiagnostics({ uri, diagnostics: [] });
    });
    open.listen(connection);
  }

  /** The document as it is now. Undefined where it is not open, is ignored, or has a broken config. */
  async snapshotOf(uri: string): Promise<Snapshot | undefined> {
    const input = this.open.get(uri) && (await this.configs.of(uri));
    const document = this.open.get(uri);
    if (!document || !input || input instanceof UserError) return undefined;
    const known = this.snapshots.get(uri);
    const snapshot = known?.input === input ? known : new Snapshot(document, input, this.run);
    this.snapshots.set(uri, snapshot);
    return snapshot;
  }

  /** Whether the document is too long to be read again after each edit, and has edits that are not saved. */
  awaitsSave(uri: string): boolean {
    const document = this.open.get(uri);
    return (
      !!document && document.getText().length > LONGEST_LINTED_LIVE && document.version !== this.savedVersions.get(uri)
    );
  }

  private async diagnosticsFor(uri: string): Promise<Diagnostic[]> {
    const input = await this.configs.of(uri);
    if (input instanceof UserError) return [atStart("error", `this file is not checked: ${input.message}`)];
    if (input && this.awaitsSave(uri)) return [atStart("note", ON_SAVE_ONLY)];
    const snapshot = await this.snapshotOf(uri);
    return snapshot ? diagnosticsOf(snapshot) : [];
  }

  private async update(uri: string): Promise<void> {
    const update = {};
    this.updates.set(uri, update);
    const isStillLatest = async () => {
      await pause(SETTLING_MILLISECONDS);
      return this.updates.get(uri) === update;
    };
    if (!(await isStillLatest())) return;
    const diagnostics = await this.diagnosticsFor(uri).catch((error) => [
      atStart("error", `this file is not checked, by a fault of mlir-lint; please report it: ${String(error)}`),
    ]);
    // It pauses twice. The first timer fires before Node reads its input, which may hold an edit made during the lint.
    if (!(await isStillLatest()) || !(await isStillLatest())) return;
    await this.connection.sendDiagnostics({ uri, version: this.open.get(uri)?.version, diagnostics });
  }
}
