// Installs the packed tarball and the git URL of this checkout into empty projects, and uses each as a user would.
// The git route installs the last commit. Arguments name further valid models that each install must pass.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { outputOf } from "../script.ts";

const LARGEST_INSTALL = 8e6;
const INSTALL = ["install", "--no-audit", "--no-fund", "--allow-git=root", "--loglevel=error"];
const EXAMPLE = resolve("fixtures/examples/mixed-precision.mlir");
const validModels = process.argv.slice(2).map((path) => resolve(path));

const USE_OF_API = `import { type Finding, lintFiles, lintText } from "mlir-lint";
const found: readonly Finding[] = lintText("", { targets: ["tflite"] }).diagnostics;
export const lines: number[] = [...found, ...(await lintFiles(["."])).flatMap((file) => file.diagnostics)].map((each) => each.line);
// @ts-expect-error: the settings are typed
lintText("", { targets: ["phone"] });
`;

const run = (command: string, args: string[], cwd: string): string => outputOf(command, args, { cwd });

const sizeOf = (folder: string): number =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).reduce(
    (sum, name) => sum + statSync(join(folder, name)).size,
    0,
  );

function checkNotices(installed: string): void {
  const notices = readFileSync(join(installed, "dist/THIRD-PARTY-NOTICES.txt"), "utf8");
  // lodash-es comes in only through chevrotain.
  for (const name of ["chevrotain", "commander", "lodash-es", "TensorFlow", "LiteRT", "StableHLO", "LLVM"])
    assert.match(notices, new RegExp(`^${name} `, "m"), `the notices name ${name}`);
  assert.match(notices, /Permission is hereby granted/, "the notices hold the MIT licence");
  assert.match(notices, /TERMS AND CONDITIONS FOR USE/, "the notices hold the Apache licence");
}

function checkInstall(route: string, spec: string, project: string): void {
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }');
  run("npm", [...INSTALL, spec], project);
  checkNotices(join(project, "node_modules/mlir-lint"));

  const command = join(project, "node_modules/.bin/mlir-lint");
  const { status, stdout } = spawnSync(command, ["--format", "json", EXAMPLE], { cwd: project, encoding: "utf8" });
  assert.equal(status, 1);
  const { diagnostics, coverage } = JSON.parse(stdout).files[0];
  assert.equal(coverage.unchecked + coverage.unread, 0, "the tables are installed");
  if (validModels.length > 0) run(command, validModels, project);

  const script =
    'const [file] = await (await import("mlir-lint")).lintFiles([process.argv[1]]); console.log(JSON.stringify(file.diagnostics))';
  assert.deepEqual(
    JSON.parse(run(process.execPath, ["--input-type=module", "-e", script, EXAMPLE], project)),
    diagnostics,
  );
  writeFileSync(join(project, "use.ts"), USE_OF_API);
  run(resolve("node_modules/.bin/tsc"), ["--noEmit", "--strict", "--module", "nodenext", "use.ts"], project);

  const size = sizeOf(join(project, "node_modules"));
  assert.ok(size < LARGEST_INSTALL, `the install takes ${size} bytes`);
  console.log(`${route}: installs in ${(size / 1e6).toFixed(1)} MB, and the command, the API and its types work`);
}

function checkGlobalInstall(spec: string, prefix: string): void {
  run("npm", [...INSTALL, "--global", "--prefix", prefix, spec], ".");
  assert.match(run(join(prefix, "bin/mlir-lint"), ["--version"], "."), /TensorFlow/);
  console.log("git URL, globally: installs, and the command works");
}

const scratch = mkdtempSync(join(tmpdir(), "mlir-lint-install-"));
try {
  const tarball = run("npm", ["pack", "--silent", "--pack-destination", scratch], ".").trim();
  checkInstall("tarball", join(scratch, tarball), join(scratch, "from-tarball"));
  const commit = run("git", ["rev-parse", "HEAD"], ".").trim();
  const gitUrl = `git+${pathToFileURL(resolve("."))}#${commit}`;
  checkInstall("git URL", gitUrl, join(scratch, "from-git"));
  checkGlobalInstall(gitUrl, join(scratch, "global"));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
