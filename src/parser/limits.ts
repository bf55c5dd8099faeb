import type { Span } from "../source/span.ts";
import { ParseFault, type ParserFinding } from "./faults.ts";

/** The grammar is recursive, and these depths together fit Node's default stack. */
export const LIMITS = {
  regionDepth: 128,
  valueDepth: 128,
  /** Characters that one alias may stand for, unless the module itself is longer. */
  aliasExpansion: 1_000_000,
  /** Results that an op may name when no signature confirms them. */
  unconfirmedResults: 65_536,
  /** Syntax errors in one module. Recovery is slow, and a text with more is hardly MLIR. */
  syntaxErrors: 10_000,
} as const;

export const limitFinding = (span: Span, what: string, skipped = "this part"): ParserFinding => ({
  rule: "syntax/limit",
  span,
  message: `${what}, which is past the limit of mlir-lint; ${skipped} is not checked`,
});

export const limitFault = (span: Span, what: string): ParseFault => new ParseFault(limitFinding(span, what));
