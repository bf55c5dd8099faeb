import type { Edit } from "../source/edit.ts";
import type { LineOrigin } from "../source/generated.ts";
import type { Span } from "../source/span.ts";

export type Severity = "error" | "warning" | "note";

export interface Label {
  readonly span: Span;
  readonly message: string;
}

/** Where an op came from in the user's own code, going by its `loc(...)`; or where it is in a binary file. */
export interface Origin extends LineOrigin {
  readonly file?: string;
  readonly line?: number;
}

/** What a finding is about, in terms that survive moved lines and renumbered values. */
export interface Subject {
  readonly symbol: string;
  readonly op: string;
  readonly types: string;
}

/** The edits that mend a finding. They are made together or not at all. */
export interface TextFix {
  /** A safe fix is the one right answer, and changes nothing that is computed. */
  readonly safety: "safe" | "unsafe";
  readonly message: string;
  readonly edits: readonly Edit[];
}

export interface Diagnostic {
  readonly rule: string;
  readonly severity: Severity;
  /** Must make sense by itself, as one line in a CI log. */
  readonly message: string;
  readonly span: Span;
  /** Printed beside the caret. */
  readonly label?: string;
  readonly related?: readonly Label[];
  readonly notes?: readonly string[];
  readonly help?: string;
  readonly fix?: TextFix;
  /** It may have a fix, which was not worked out because the file has so many. */
  readonly isFixUntried?: true;
  /** The cast or argument that led to the finding. The `pretty` format merges findings that have the same cause. */
  readonly cause?: Label;
  readonly origin?: Origin;
  readonly subject?: Subject;
}
