import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

/** A folder imports only those before it. */
const LAYERS = [
  "collections",
  "source",
  "diagnostics",
  "tables",
  "ast",
  "dialects",
  "targets",
  "readers",
  "parser",
  "analysis",
  "passes",
  "config",
  "engine",
  "report",
  "page",
  "workspace",
  "api",
  "lsp",
  "cli",
  "launch",
  "tools",
];

/** Rules and analyses work on the tree alone, so that no spelling of an op can matter to them. */
const BLIND_TO_SYNTAX = ["analysis", "passes"];

const SOURCE = new URL("./", import.meta.url);
const layerOf = (path) => path.split(/[/.]/)[0];

const files = readdirSync(SOURCE, { recursive: true })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => /\.tsx?$/.test(path) && !path.endsWith(".test.ts"));

const imports = files.flatMap((file) =>
  [...readFileSync(new URL(file, SOURCE), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(([, target]) => ({
    file,
    from: layerOf(file),
    to: layerOf(posix.join(posix.dirname(file), target)),
  })),
);

test("every source file is in a layer", () => {
  expect(files.filter((file) => !LAYERS.includes(layerOf(file)))).toEqual([]);
});

test("imports go one way", () => {
  expect(imports.length).toBeGreaterThan(files.length);
  expect(imports.filter(({ from, to }) => LAYERS.indexOf(to) > LAYERS.indexOf(from))).toEqual([]);
});

test("no rule or analysis imports the parser", () => {
  expect(imports.filter(({ from, to }) => BLIND_TO_SYNTAX.includes(from) && to === "parser")).toEqual([]);
});
