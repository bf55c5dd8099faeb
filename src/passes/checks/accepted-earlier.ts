import type { Finding } from "../finding.ts";

/** What only newer verifiers reject is a warning, since the file may be for an older one. */
export const acceptedEarlier = (finding: Finding, whatTheyDo: string): Finding => ({
  ...finding,
  notes: [`LLVM 22 rejects this; earlier releases ${whatTheyDo}`],
  severity: "warning",
});
