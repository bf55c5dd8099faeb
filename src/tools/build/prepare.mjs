// Builds the package when npm installs it, working round two faults of `npm install --global` with a git URL.
import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";

const { npm_execpath: npm, npm_config_global: isGlobal, npm_config_global_prefix: prefix = "" } = process.env;

// npm passes --global on to the install that should fetch the dev dependencies, which then fetches none.
if (!existsSync("node_modules/esbuild")) {
  const flags = ["--global=false", "--prefix=.", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  execFileSync(process.execPath, [npm, "ci", ...flags], { stdio: ["ignore", "ignore", "inherit"] });
}

// That install also puts a link to the temporary clone where the package is about to be unpacked.
const installed = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", "mlir-lint");
const inTemporaryClone = isGlobal === "true" && basename(process.cwd()).startsWith("git-clone");
if (
  inTemporaryClone &&
  existsSync(installed) &&
  lstatSync(installed).isSymbolicLink() &&
  realpathSync(installed) === realpathSync(".")
) {
  unlinkSync(installed);
  mkdirSync(installed);
}

await import("./bundle.mjs");
