// Runs the built command with this script's arguments, and keeps the code that V8 compiled for it.
import { writeFileSync } from "node:fs";
import { CODE_CACHE, script } from "../../../dist/cli.js";

process.on("exit", () => {
  writeFileSync(CODE_CACHE, script.createCachedData());
  process.exitCode = 0;
});
