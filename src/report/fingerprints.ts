import { createHash } from "node:crypto";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { numberedKeys } from "../engine/fingerprint.ts";

/**
 * Makes a function that hashes the findings of one file, and must be called on them in order. A CI service uses the
 * hashes to track findings from commit to commit.
 */
export function fingerprinter(path: string): (diagnostic: Diagnostic) => string {
  const keyOf = numberedKeys();
  return (diagnostic) =>
    createHash("sha256")
      .update(`${path}\n${keyOf(diagnostic)}`)
      .digest("hex")
      .slice(0, 32);
}
