import { entryBlock, symbolName } from "../ast/navigation.ts";
import type { Module } from "../ast/operation.ts";
import { ownCopy } from "../collections/own-copy.ts";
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

const WHOLE_MODULE = "";

/** The functions that a dump shows, as a finding's subject names them. A pass on a function dumps only that. */
export const symbolsShown = ({ root }: Module): string[] =>
  (entryBlock(root)?.ops ?? []).map((op) =>
    op.name === "builtin.module" ? WHOLE_MODULE : ownCopy(symbolName(op) ?? op.name),
  );

/** Says where a file belongs in a pass log that is written as one file for each pass. */
export interface LogEntry {
  readonly log: PassLog;
  readonly dump: Dump;
  readonly isLast: boolean;
}

/** Follows the sections of a pass log in order, so that a finding which persists is reported once. */
export class PassLog {
  private readonly seen = new Set<string>();
  private readonly shown = new Set<string>();

  /**
   * The findings of a section that no earlier one had, each with a note that names the pass. `shows` is from
   * `symbolsShown`.
   */
  newIn(dump: Dump, diagnostics: readonly Diagnostic[], shows: readonly string[]): Diagnostic[] {
    const keyOf = numberedKeys(identityAcrossPasses);
    const found = diagnostics.flatMap((diagnostic) => {
      const key = keyOf(diagnostic);
      if (this.seen.has(key)) return [];
      this.seen.add(key);
      return [{ ...diagnostic, notes: [...(diagnostic.notes ?? []), this.noteFor(diagnostic, dump)] }];
    });
    for (const symbol of shows) this.shown.add(symbol);
    return found;
  }

  private noteFor({ rule, subject }: Diagnostic, { moment, pass }: Dump): string {
    const when = `${moment} ${pass ? `pass ${pass}` : "all passes"}`;
    if (isHeldToLastSectionOnly(rule)) return `found in the last dump, ${when}`;
    const wasShown =
      this.shown.has(WHOLE_MODULE) || (subject?.symbol ? this.shown.has(subject.symbol) : this.shown.size > 0);
    if (wasShown || moment === "before") return `first appears ${when}`;
    return `already in the first dump of this code, ${when}, so it may have been in the input`;
  }
}
