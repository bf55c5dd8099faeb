import { printableJson } from "./escape.ts";
import { oneLine } from "./finding-text.ts";
import { fingerprinter } from "./fingerprints.ts";
import { portablePath } from "./paths.ts";
import { commas, type Reporter } from "./reporter.ts";

const SEVERITIES = { error: "major", warning: "minor", note: "info" };

export function createReporter(): Reporter {
  const comma = commas();
  return {
    opening: "[",
    *file({ path: givenPath, source, diagnostics }) {
      const path = portablePath(givenPath);
      const fingerprintOf = fingerprinter(path);
      for (const diagnostic of diagnostics) {
        const item = {
          description: oneLine(diagnostic),
          check_name: diagnostic.rule,
          fingerprint: fingerprintOf(diagnostic),
          severity: SEVERITIES[diagnostic.severity],
          // GitLab drops a finding without a line, so the first stands for the whole of a binary file.
          location: { path, lines: { begin: source.generated ? 1 : source.lineOf(diagnostic.span.start) } },
        };
        yield `${comma()}\n${printableJson(item)}`;
      }
    },
    closing: () => ["\n]\n"],
  };
}
