import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Span } from "../source/span.ts";

/** The rules whose findings are made while reading. `passes/` describes each. */
export type ParserRuleId =
  | "syntax/invalid"
  | "syntax/alias"
  | "syntax/duplicate-attribute"
  | "syntax/limit"
  | "syntax/unread-op"
  | "syntax/misspelt-name"
  | "op/misspelt-tf-op"
  | "ir/invalid-type"
  | "ir/literal"
  | "ir/constant-size"
  | "ir/undefined-value"
  | "ir/redefined-value"
  | "ir/use-type"
  | "ir/signature-count"
  | "ir/block-label"
  | "quant/type-syntax";

export type ParserFinding = Omit<Diagnostic, "severity" | "rule"> & { readonly rule: ParserRuleId };

/**
 * Ends the op being read. Without a finding, the op is counted as unread.
 * It is no `Error`, since a stack trace would cost more than the recovery.
 */
export class ParseFault {
  constructor(readonly finding?: ParserFinding) {}
}

export const syntaxFault = (span: Span, message: string, help?: string): ParseFault =>
  new ParseFault({ rule: "syntax/invalid", span, message, ...(help && { help }) });

const QUOTED_LENGTH = 40;

/** A piece of the input, short enough for a message. */
export const excerpt = (text: string): string =>
  text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text;
