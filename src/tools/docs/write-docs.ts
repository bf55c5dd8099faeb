import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { generatedDocs } from "./generated-docs.ts";
import { orphanedPages } from "./rule-pages.ts";

for (const [path, text] of Object.entries(generatedDocs())) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
for (const path of orphanedPages()) rmSync(path);
