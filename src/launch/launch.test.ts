import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { testProject } from "../tools/testing/test-project.ts";

function installed(...parts) {
  const project = testProject();
  for (const part of parts) cpSync(new URL(`../../${part}`, import.meta.url), project.path(part), { recursive: true });
  const node = (...args) => spawnSync(process.execPath, args, { cwd: project.folder, encoding: "utf8" });
  return { ...project, node };
}

test("a command that was not built says what to run", () => {
  const { node, write } = installed("bin");
  expect(node("bin/mlir-lint.js")).toMatchObject({ status: 2, stderr: expect.stringContaining("npm pack") });
  write("src/main.ts", "");
  expect(node("bin/mlir-lint.js").stderr).toContain("npm run bundle");
});

const flipped = (bytes) => bytes.fill(0x55, 100_000, 100_400);

test.each([
  ["an intact one is used", "bundle.cache", (bytes) => bytes, "", true],
  ["a damaged one is not", "bundle.cache", flipped, "", false],
  ["nor an empty one", "bundle.cache", () => "", "", false],
  ["nor that of another bundle", "bundle.js", (bytes) => String(bytes).replace("lint files", "LINT files"), "", false],
  [
    "nor that of another platform",
    "bundle.js",
    (bytes) => bytes,
    'Object.defineProperty(process, "arch", { value: "mips" });',
    false,
  ],
])("of code caches, %s", (_, file, change, setup, isUsed) => {
  const { node, write, path } = installed("dist/cli.cjs", "dist/bundle.js", "dist/bundle.cache");
  write(`dist/${file}`, change(readFileSync(path(`dist/${file}`))));
  const report = 'console.log("used", require("./dist/cli.cjs").loaded.script.cachedDataRejected === false)';
  write("probe.cjs", `${setup}${report}`);
  expect(node("probe.cjs", "--help")).toMatchObject({ status: 0, stdout: expect.stringContaining(`used ${isUsed}`) });
});
