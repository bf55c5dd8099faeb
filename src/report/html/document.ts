import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { printableJson } from "../escape.ts";
import type { PageFile } from "./page-data.ts";

/** The build puts the page's script and styles beside the bundle. */
const asset = (name: string): string => readFileSync(new URL(`./${name}`, import.meta.url), "utf8");

/** Without a `<`, no name can end the element that holds the data, or open a comment in it. */
const embeddedJson = (value: unknown): string => printableJson(value).replaceAll("<", "\\u003c");

/** One page that needs nothing else. Its policy forbids every request, and every script but its own. */
export function documentOf(files: readonly PageFile[]): string {
  const script = asset("page.js");
  const hash = createHash("sha256").update(script).digest("base64");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<link rel="icon" href="data:,">
<title>mlir-lint report</title>
<style>${asset("page.css")}</style>
<div id="page"></div>
<noscript>This page is drawn by its script. Open it where scripts run, or use mlir-lint report without --format html.</noscript>
<script id="data" type="application/json">${embeddedJson(files)}</script>
<script>${script}</script>
</html>
`;
}
