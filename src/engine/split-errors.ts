import type { Diagnostic } from "../diagnostics/diagnostic.ts";

/** What goes wrong where a `// -----` line stands inside a module, or between a name and its use. */
const MAY_COME_FROM_A_SPLIT = new Set([
  "syntax/invalid",
  "syntax/alias",
  "ir/undefined-value",
  "ir/undefined-symbol",
  "op/undefined-callee",
]);

const HELP = "the // ----- lines cut this file into separate modules; pass --no-split-input-file to read it as one";

const keyOf = ({ rule, span }: Diagnostic): string => `${rule} ${span.start}`;

/** Names the flag on the errors that only the split has caused, unless the file cannot be read as one module. */
export function blameSplit(diagnostics: Diagnostic[], lintUnsplit: () => readonly Diagnostic[]): Diagnostic[] {
  if (!diagnostics.some(({ rule }) => MAY_COME_FROM_A_SPLIT.has(rule))) return diagnostics;
  const unsplit = lintUnsplit();
  const [withSplit, without] = [new Set(diagnostics.map(keyOf)), new Set(unsplit.map(keyOf))];
  const isAboutReading = ({ rule }: Diagnostic) => /^(?:syntax\/|ir\/redefined-)/.test(rule);
  if (unsplit.some((each) => each.severity === "error" && isAboutReading(each) && !withSplit.has(keyOf(each))))
    return diagnostics;
  return diagnostics.map((each) =>
    MAY_COME_FROM_A_SPLIT.has(each.rule) && !without.has(keyOf(each)) ? { ...each, help: HELP } : each,
  );
}
