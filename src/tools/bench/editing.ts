// How long the language server takes to answer an edit, and what memory it keeps. It reads /proc, so it needs Linux.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { startEditor } from "../testing/editor.ts";
import { times } from "./programs.ts";

export const MOST_MILLISECONDS = 200;
export const MOST_GROWTH = 1.25;

const TICK_MILLISECONDS = 10;

/** Five lines, of which no two layers have the same types. In f16, the precision rules follow every value. */
function layer(at: number, element: string): string {
  const type = `tensor<${at + 1}x8x${element}>`;
  return `func.func @layer${at}(%x: ${type}, %w: ${type}) -> ${type} {
  %0 = "tf.Mul"(%x, %w) {device = ""} : (${type}, ${type}) -> ${type}
  %1 = stablehlo.tanh %0 : ${type}
  return %1 : ${type}
}`;
}

export const WITH_ERRORS = (lines: number) => times(lines / 5, (at) => layer(at, at < 100 ? "i32" : "f32"));

export const EDITED: Readonly<Record<string, (lines: number) => string>> = {
  "Clean, in f32": (lines) => times(lines / 5, (at) => layer(at, "f32")),
  "Clean, in f16": (lines) => times(lines / 5, (at) => layer(at, "f16")),
  "With 100 errors that have a fix": WITH_ERRORS,
};

export interface EditCost {
  readonly milliseconds: number;
  readonly cpuMilliseconds: number;
  /** What the server holds afterwards. */
  readonly megabytes: number;
}

function usageOf(pid: number | undefined) {
  const [user = 0, system = 0] =
    readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ").slice(11).map(Number) ?? [];
  const kilobytes = Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);
  return { cpuMilliseconds: (user + system) * TICK_MILLISECONDS, megabytes: kilobytes / 1024 };
}

/** Writes a new op, with a name and a type that the server has not seen, over the last one, and waits for the diagnostics. */
export async function costsOfEdits(text: string, count: number, folder: string): Promise<EditCost[]> {
  const editor = await startEditor(folder, ["--no-config"]);
  const uri = pathToFileURL(`${folder}/edited.mlir`).href;
  await editor.open(uri, `\n${text}`);
  await editor.next();
  const costs: EditCost[] = [];
  for (let at = 0; at < count; at++) {
    const [before, start] = [usageOf(editor.pid), performance.now()];
    const firstLine = { start: { line: 0, character: 0 }, end: { line: 1, character: 0 } };
    await editor.change(uri, `%typed = "tf.Typed${at}"() : () -> tensor<${at}x3xf32>\n`, firstLine);
    await editor.next();
    const milliseconds = performance.now() - start;
    const { cpuMilliseconds, megabytes } = usageOf(editor.pid);
    costs.push({ milliseconds, cpuMilliseconds: cpuMilliseconds - before.cpuMilliseconds, megabytes });
  }
  await editor.stop();
  return costs;
}
