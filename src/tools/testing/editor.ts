// An editor's side of `mlir-lint lsp`, on the client library of the protocol's own authors.

import { spawn } from "node:child_process";
import { once } from "node:events";
import * as lsp from "vscode-languageserver-protocol/node";
import { COMMAND } from "./command.ts";

const CAPABILITIES: lsp.ClientCapabilities = {
  textDocument: { hover: { contentFormat: ["markdown"] } },
  workspace: { workspaceEdit: { documentChanges: true } },
};

export async function startEditor(cwd: string, args: readonly string[] = []) {
  const server = spawn(process.execPath, [COMMAND, "lsp", "--stdio", ...args], {
    cwd,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  const connection = lsp.createProtocolConnection(server.stdout, server.stdin);
  const versions = new Map<string, number>();
  /** What the server has published, and nobody has waited for yet. */
  const published: lsp.PublishDiagnosticsParams[] = [];
  let wake = () => {};
  connection.onNotification(lsp.PublishDiagnosticsNotification.type, (params) => {
    published.push(params);
    wake();
  });
  connection.listen();
  await connection.sendRequest(lsp.InitializeRequest.type, {
    processId: process.pid,
    rootUri: null,
    capabilities: CAPABILITIES,
  });
  await connection.sendNotification(lsp.InitializedNotification.type, {});

  return {
    connection,
    pid: server.pid,
    open(uri: string, text: string) {
      versions.set(uri, 1);
      return connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, {
        textDocument: { uri, languageId: "mlir", version: 1, text },
      });
    },
    /** Without a range, the text replaces the whole document. */
    change(uri: string, text: string, range?: lsp.Range) {
      const version = (versions.get(uri) ?? 0) + 1;
      versions.set(uri, version);
      return connection.sendNotification(lsp.DidChangeTextDocumentNotification.type, {
        textDocument: { uri, version },
        contentChanges: [range ? { text, range } : { text }],
      });
    },
    /** The next diagnostics that the server publishes. */
    async next(): Promise<lsp.PublishDiagnosticsParams> {
      for (;;) {
        const first = published.shift();
        if (first) return first;
        const woken = new Promise<void>((resolve) => {
          wake = resolve;
        });
        if (await Promise.race([woken, exited])) throw new Error("the server has ended");
      }
    },
    /** Gives the server's exit code. */
    async stop(): Promise<number | null> {
      if (server.exitCode === null) {
        await connection.sendRequest(lsp.ShutdownRequest.type);
        await connection.sendNotification(lsp.ExitNotification.type);
      }
      await exited;
      connection.dispose();
      return server.exitCode;
    },
  };
}
