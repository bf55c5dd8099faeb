import {
  type ClientCapabilities,
  createConnection,
  type ServerCapabilities,
  type TextDocumentIdentifier,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import type { RunOptions } from "../workspace/plan-run.ts";
import { ACTION_KINDS, codeActions } from "./code-actions.ts";
import { completions } from "./completion.ts";
import { Documents } from "./documents.ts";
import { hover } from "./hover.ts";
import { definition, outline, references } from "./navigation.ts";
import type { Snapshot } from "./snapshot.ts";

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  codeActionProvider: { codeActionKinds: ACTION_KINDS },
  completionProvider: { triggerCharacters: [".", '"', "<"] },
  definitionProvider: true,
  documentSymbolProvider: true,
  hoverProvider: true,
  referencesProvider: true,
};

/** Serves one editor on standard input and output. The library ends the process when the editor says so, or is gone. */
export function serve(options: RunOptions, version: string): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new Documents(connection, options);
  let client: ClientCapabilities = {};

  const answering =
    <Params extends { textDocument: TextDocumentIdentifier }, Answer>(
      answer: (snapshot: Snapshot, params: Params) => Answer,
    ) =>
    async (params: Params) => {
      const snapshot = await documents.snapshotOf(params.textDocument.uri);
      return (snapshot && answer(snapshot, params)) ?? null;
    };
  /** Editors ask for outlines and actions after every edit, unprompted. */
  const isLive = ({ document }: Snapshot) => !documents.awaitsSave(document.uri);

  connection.onInitialize(({ capabilities }) => {
    client = capabilities;
    return { capabilities: CAPABILITIES, serverInfo: { name: "mlir-lint", version } };
  });
  connection.onDidChangeWatchedFiles(documents.configs.changed);
  connection.onDidChangeConfiguration(documents.configs.changed);
  connection.onCompletion(answering((snapshot, { position }) => completions(snapshot, position)));
  connection.onDefinition(answering((snapshot, { position }) => definition(snapshot, position)));
  connection.onReferences(
    answering((snapshot, { position, context }) => references(snapshot, position, context.includeDeclaration)),
  );
  connection.onDocumentSymbol(answering((snapshot) => (isLive(snapshot) ? outline(snapshot) : undefined)));
  connection.onHover(
    answering((snapshot, { position }) =>
      hover(snapshot, position, client.textDocument?.hover?.contentFormat?.includes("markdown") ?? false),
    ),
  );
  connection.onCodeAction(
    answering((snapshot, params) =>
      isLive(snapshot) ? codeActions(snapshot, params, client.workspace?.workspaceEdit?.documentChanges ?? false) : [],
    ),
  );
  connection.listen();
}
