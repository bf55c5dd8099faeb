// Runs the built command with this script's arguments, and keeps the code that V8 compiled for it.
import { writeFileSync } from "node:fs";
import zlib from "node:zlib";
import { loaded } from "../../../dist/cli.cjs";

process.on("exit", () => {
  // Before Node 20.15 a cache cannot be verified, so the command starts without one.
  if (zlib.crc32) writeFileSync(loaded.cache, loaded.sealedCode());
  process.exitCode = 0;
});
