import type { Operation, Value } from "../ast/operation.ts";
import type { Severity } from "../diagnostics/diagnostic.ts";
import type { OpView } from "../dialects/op-view.ts";
import type { Part } from "../dialects/part.ts";
import type { Span } from "../source/span.ts";
import type { Fix } from "./fix.ts";

/** A part of an op, an op's name, the definition of a value, or a stretch of text. The engine finds it in the file. */
export type Place = Part | OpView | Operation | Value | Span;

export interface RelatedPlace {
  readonly at: Place;
  readonly message: string;
}

export interface Finding {
  /** The culprit. By default it is the op that is being checked. */
  readonly at?: Place;
  /** One line that stands alone: the op, the operand by name, what was found and what is allowed. */
  readonly message: string;
  /** A few words beside the caret. */
  readonly label?: string;
  readonly related?: readonly RelatedPlace[];
  readonly notes?: readonly string[];
  /** What to change. */
  readonly help?: string;
  /** The ways to mend it, best first. The engine takes the first that it can write, and that leaves the op valid. */
  readonly fix?: Iterable<Fix>;
  /** The cast or argument that brought the offending type in. Findings with one cause are shown as one. */
  readonly cause?: RelatedPlace;
  /** The constraint of StableHLO's specification that is broken: `C4`, or `gather (C4)` for that of another op. */
  readonly constraint?: string;
  /** For a milder case of the rule's fault. A severity that the user sets still wins. */
  readonly severity?: Severity;
}

/** What a check gives back. Both `undefined` and an empty list mean that it found nothing. */
export type Findings = Finding | readonly Finding[] | undefined;

export const listOf = (found: Findings): readonly Finding[] => (!found ? [] : "message" in found ? [found] : found);
