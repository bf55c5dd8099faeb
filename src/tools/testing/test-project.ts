import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { COMMAND } from "./command.ts";

/** A function with one error, of ir/return-type, on its second line. */
export const faulty = (name = "f"): string =>
  `func.func @${name}(%x: tensor<f32>) -> tensor<f16> {\n  return %x : tensor<f32>\n}\n`;

export const CLEAN = "func.func @f(%x: tensor<f32>) -> tensor<f32> {\n  return %x : tensor<f32>\n}\n";

/** A folder of files that lasts for one test, and the built command to run in it. */
export function testProject(files: Record<string, string | Buffer> = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "mlir-lint-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name: string) => join(folder, name);

  function write(name: string, content: string | Buffer): void {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }

  function run(args: readonly string[], { input = "" as string | Buffer, env = {}, cwd = "." } = {}) {
    const options = { cwd: path(cwd), input, env: { PATH: process.env.PATH, ...env }, maxBuffer: 1 << 28 };
    const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], {
      ...options,
      encoding: "utf8",
    });
    return { status, stdout, stderr };
  }

  for (const [name, content] of Object.entries(files)) write(name, content);
  return { folder, path, write, run, read: (name: string) => readFileSync(path(name), "utf8") };
}
