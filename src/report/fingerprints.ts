import { createHash } from "node:crypto";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { numberedKeys } from "../engine/fingerprint.ts";

/** Gives the findings of one file, asked in order, hashes by which a CI service follows them from commit to commit. */
export function fingerprinter(path: string): (diagnostic: Diagnostic) => string {
  const keyOf = numberedKeys();
  return (diagnostic) =>
    createHash("sha256")
      .update(`${path}\n${keyOf(diagnostic)}`)
      .digest("hex")
      .slice(0, 32);
}
