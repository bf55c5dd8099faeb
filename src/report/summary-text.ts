import { counted } from "../diagnostics/wording.ts";
import type { Summary } from "./reporter.ts";

const someOf = (...counts: [count: number, singular: string, plural?: string][]): string[] =>
  counts.filter(([count]) => count > 0).map((each) => counted(...each));

/** `2 errors, 1 warning in 3 files`. */
export function verdictText({ files, errors, warnings, notes, unreadable, baseline }: Summary): string {
  const faults = someOf([errors - unreadable, "error"], [warnings, "warning"]);
  const found = [faults.join(", ") || "No errors or warnings", ...someOf([notes, "note"])].join(", ");
  const parts = [
    ...(files > unreadable || files === 0 ? [`${found} in ${counted(files - unreadable, "file")}`] : []),
    ...someOf([baseline?.hidden ?? 0, "finding is in the baseline", "findings are in the baseline"]),
    ...someOf([unreadable, "input could not be read", "inputs could not be read"]),
  ];
  return `${parts.join("; ")}.`;
}

/**
 * Says how many ops were checked, how many were not, and why. An op counts as unchecked if checking it would only
 * repeat a syntax or type error.
 */
export function coverageText({ coverage, errors }: Summary): string {
  const { ops, unread, unchecked, uncheckedOnTarget = {} } = coverage;
  const why = errors > 0 ? "in no table or affected by an error" : "in no table";
  const reasons = someOf([unchecked, why, why], [unread, "in an unknown syntax", "in an unknown syntax"]);
  const skipped = reasons.length > 0 ? ` (${reasons.join(", ")})` : "";
  const onTargets = Object.entries(uncheckedOnTarget)
    .filter(([, count]) => count > 0)
    .map(([target, count]) => ` Nothing is known of ${counted(count, "op")} on ${target}.`);
  const checked = counted(ops - unread - unchecked, "op");
  return `${checked} checked, ${counted(unread + unchecked, "not checked", "not checked")}${skipped}.${onTargets.join("")}`;
}
