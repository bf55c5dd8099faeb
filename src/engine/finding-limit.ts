import type { Diagnostic, Severity } from "../diagnostics/diagnostic.ts";
import { counted } from "../diagnostics/wording.ts";
import type { Span } from "../source/span.ts";

/** The limit for each severity in one file. Nobody reads more, and millions would not fit in memory. */
export const MOST_FINDINGS = 100_000;

/** Working out a fix costs many times what its finding does. */
const MOST_FIXES = 1000;

const GRAVEST_FIRST = ["error", "warning", "note"] as const;

/** Counts the findings of one file, and says which are past the limit. */
export class FindingLimit {
  private readonly counts: Record<Severity, number> = { error: 0, warning: 0, note: 0 };
  private firstDropped: Span | undefined;

  constructor(private fixesLeft = MOST_FIXES) {}

  admitsFix(): boolean {
    return this.fixesLeft-- > 0;
  }

  admits(severity: Severity, span: () => Span): boolean {
    const admitted = ++this.counts[severity] <= MOST_FINDINGS;
    if (!admitted) this.firstDropped ??= span();
    return admitted;
  }

  /** One finding that counts the dropped ones. It has their highest severity, so that the exit code stays right. */
  overflow(): Diagnostic[] {
    const severity = GRAVEST_FIRST.find((each) => this.counts[each] > MOST_FINDINGS);
    if (!severity || !this.firstDropped) return [];
    const dropped = Object.values(this.counts).reduce((total, count) => total + Math.max(0, count - MOST_FINDINGS), 0);
    const limit = `one file lists at most ${counted(MOST_FINDINGS, "finding")} of each severity`;
    const message = `${counted(dropped, "more finding")} not listed: ${limit}`;
    return [{ rule: "syntax/limit", severity, span: this.firstDropped, message }];
  }
}
