import { concernsFinishedProgram } from "../config/active-rules.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { allRules } from "../passes/all-rules.ts";
import { type Identity, identityOf, numberedKeys } from "./fingerprint.ts";
import type { Dump } from "./sections.ts";

const isHeldToLastSectionOnly = (ruleId: string): boolean =>
  allRules.some((rule) => rule.id === ruleId && concernsFinishedProgram(rule));

/** Leaves shapes out of the identity: a pass may refine an op's shapes, and the finding is still the same one. */
function identityAcrossPasses(diagnostic: Diagnostic): Identity {
  const identity = identityOf(diagnostic);
  return { ...identity, types: identity.types.replace(/<(?:[\d?*]+x)+/g, "<") };
}

/** Says where a file belongs in a pass log that is written as one file for each pass. */
export interface LogEntry {
  readonly log: PassLog;
  readonly dump: Dump;
  readonly isLast: boolean;
}

/** Follows the sections of a pass log in order, so that a finding which persists is reported once. */
export class PassLog {
  private readonly seen = new Set<string>();

  /** The findings of a section that no earlier one had, each with a note that names the pass. */
  newIn({ moment, pass }: Dump, diagnostics: readonly Diagnostic[]): Diagnostic[] {
    const keyOf = numberedKeys(identityAcrossPasses);
    return diagnostics.flatMap((diagnostic) => {
      const key = keyOf(diagnostic);
      if (this.seen.has(key)) return [];
      this.seen.add(key);
      const when = isHeldToLastSectionOnly(diagnostic.rule) ? "found in the last dump," : "first appears";
      return [
        {
          ...diagnostic,
          notes: [...(diagnostic.notes ?? []), `${when} ${moment} ${pass ? `pass ${pass}` : "all passes"}`],
        },
      ];
    });
  }
}
