import { countsText, uncheckedCount } from "../diagnostics/coverage.ts";
import { counted } from "../diagnostics/wording.ts";
import { printable } from "./escape.ts";
import type { Summary } from "./reporter.ts";

const someOf = (...counts: [count: number, singular: string, plural?: string][]): string[] =>
  counts.filter(([count]) => count > 0).map((each) => counted(...each));

/** `2 errors, 1 warning in 3 files`. */
export function verdictText({
  files,
  errors,
  warnings,
  notes,
  unreadable,
  baseline,
}: Omit<Summary, "fixable">): string {
  const faults = someOf([errors - unreadable, "error"], [warnings, "warning"]);
  const found = [faults.join(", ") || "No errors or warnings", ...someOf([notes, "note"])].join(", ");
  const parts = [
    ...(files > unreadable || files === 0 ? [`${found} in ${counted(files - unreadable, "file")}`] : []),
    ...someOf([baseline?.hidden ?? 0, "finding is in the baseline", "findings are in the baseline"]),
    ...someOf([unreadable, "input could not be read", "inputs could not be read"]),
  ];
  return `${parts.join("; ")}.`;
}

/** Says how many findings can be fixed, and with which flag. Empty where none can. */
export function fixableText({ fixable }: Summary): string {
  const untried = someOf([fixable.untried, "more may have a fix", "more may have fixes"]);
  return [triedText(fixable), ...untried.map((text) => `${text}, which --diff works out.`)].filter(Boolean).join(" ");
}

function triedText({ safe, unsafe }: Summary["fixable"]): string {
  const risk = "with --unsafe-fixes, which may change what is computed";
  if (safe === 0) return unsafe > 0 ? `${counted(unsafe, "finding")} can be fixed ${risk}.` : "";
  return `${counted(safe, "finding")} can be fixed with --fix${unsafe > 0 ? `, and ${counted(unsafe, "more", "more")} ${risk}` : ""}.`;
}

/**
 * Says how many ops were checked, how many were not, why, and which. An op counts as unchecked if checking it would
 * only repeat a syntax or type error.
 */
export function coverageText({ coverage, errors }: Pick<Summary, "coverage" | "errors">): string {
  const { ops, unread, unchecked, uncheckedOnTarget = {}, uncheckedOps } = coverage;
  const why = errors > 0 ? "in no table or affected by an error" : "in no table";
  const reasons = [
    [unchecked, why] as const,
    [unread, "in an unknown syntax"] as const,
    ...Object.entries(uncheckedOnTarget).map(([target, count]) => [count, `unknown on ${target}`] as const),
  ].flatMap(([count, reason]) => someOf([count, reason, reason]));
  const total = uncheckedCount(coverage);
  const which = total > 0 ? ` (${reasons.join(", ")}): ${printable(countsText(uncheckedOps))}` : "";
  return `${counted(ops - total, "op")} checked, ${counted(total, "not checked", "not checked")}${which}.`;
}
