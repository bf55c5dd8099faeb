// Builds dist/: the command, the API, and beside them the fact tables that load on demand.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { noticesFor } from "./notices.mjs";

const common = {
  outdir: "dist",
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  logLevel: "warning",
};

rmSync("dist", { recursive: true, force: true });
const cli = await build({
  ...common,
  entryPoints: ["src/launch/cli.ts"],
  format: "cjs",
  outExtension: { ".js": ".cjs" },
});
const api = await build({ ...common, entryPoints: ["src/launch/api.ts"], format: "esm" });
// Every start reads the main bundle, so the library that only `mlir-lint lsp` needs has a file of its own.
const LSP_LIBRARY = "vscode-languageserver/node";
const lsp = await build({
  ...common,
  entryPoints: { "lsp-library": LSP_LIBRARY },
  format: "cjs",
  outExtension: { ".js": ".cjs" },
});
const lspLibraryApart = {
  name: "lsp-library-apart",
  setup: (plugin) =>
    plugin.onResolve({ filter: new RegExp(`^${LSP_LIBRARY}$`) }, () => ({ path: "./lsp-library.cjs", external: true })),
};
const main = await build({
  ...common,
  entryPoints: ["src/launch/bundle.ts"],
  // The shape that launch/load-bundle.ts runs.
  format: "iife",
  globalName: "bundle",
  banner: { js: '(function (require, bundleUrl) {"use strict";' },
  footer: { js: "return bundle})" },
  define: { "import.meta.url": "bundleUrl" },
  supported: { "dynamic-import": false },
  plugins: [lspLibraryApart],
  // Commander loads this for subcommands that are programs of their own, and we have none.
  alias: { "node:child_process": "node:path" },
});
// Node makes a string of ASCII without copying it. esbuild escapes all other characters but those in patterns.
const escaped = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
writeFileSync("dist/bundle.js", readFileSync("dist/bundle.js", "utf8").replace(/[\u0080-\uFFFF]/g, escaped));
// The script and the styles that `report --format html` puts into its page.
const page = await build({
  ...common,
  entryPoints: { page: "src/page/main.tsx" },
  platform: "browser",
  target: "es2022",
  format: "iife",
});
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", noticesFor([cli, api, lsp, main, page].map(({ metafile }) => metafile)));
cpSync("src/tables", "dist", { recursive: true, filter: (path) => !path.endsWith(".ts") });
cpSync("src/api/mlir-lint.d.ts", "dist/api.d.ts");

// V8 compiles a function when it is first called, so the cache is taken after a typical run.
execFileSync(process.execPath, ["src/tools/build/write-code-cache.mjs", "--no-config", "fixtures/examples"], {
  stdio: "ignore",
});
