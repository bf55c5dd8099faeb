// Runs the built command with this script's arguments, and keeps the code that V8 compiled for it.
import { writeFileSync } from "node:fs";
import { loaded } from "../../../dist/cli.cjs";

process.on("exit", () => {
  writeFileSync(loaded.cache, loaded.script.createCachedData());
  process.exitCode = 0;
});
