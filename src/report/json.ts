import { printableJson } from "./escape.ts";
import { toFinding } from "./finding.ts";
import { commas, type Reporter } from "./reporter.ts";

export function createReporter(): Reporter {
  const betweenFiles = commas();
  return {
    opening: '{"version":1,"files":[',
    *file({ path, source, diagnostics, coverage }) {
      yield `${betweenFiles()}\n{"path":${printableJson(path)},${source.generated ? '"generated":true,' : ""}"diagnostics":[`;
      const comma = commas();
      for (const diagnostic of diagnostics) yield `${comma()}\n${printableJson(toFinding(diagnostic, source))}`;
      yield `],"coverage":${printableJson(coverage)}}`;
    },
    closing: ({ files, errors, warnings, baseline }) => [
      `\n],"summary":${printableJson({ files, errors, warnings, baseline })}}\n`,
    ],
  };
}
