import { slipSearch } from "../../diagnostics/slips.ts";
import { hasLaterContainer } from "../../dialects/other-version.ts";
import type { SyntaxElement } from "../../dialects/syntax-elements.ts";
import { ParseFault } from "../faults.ts";
import type { CustomSyntax, OpReader } from "../op-reader.ts";
import { unquotedGenericForm } from "./shared-forms.ts";

type MayBeValid = (reader: OpReader) => boolean;

const always: MayBeValid = () => true;

/** For each dialect, a test of whether text that we cannot parse may be valid in another release of it. */
const DRIFT = new Map<string, MayBeValid>([
  // These promise no stable text form.
  ["chlo", always],
  ["mhlo", always],
  ["sdy", always],
  // Each LLVM release adds flags, as keywords after the operands.
  ["arith", (reader) => reader.peek().kind === "keyword" && !reader.atType() && !reader.atLineStart()],
]);

/** No release spells these another way, so `tenso<4xf32>` is a mistake in any. */
const builtinSlips = slipSearch(["tensor", "vector", "memref", "complex", "tuple", "dense", "array"]);
const atMisspeltBuiltin = (reader: OpReader) =>
  reader.peek(2).text === "<" && builtinSlips(reader.peek().text).length > 0;

function skippedOnFault(syntax: CustomSyntax, mayBeValid: MayBeValid): CustomSyntax {
  return (reader, parts) => {
    try {
      syntax(reader, parts);
    } catch (error) {
      const isSyntaxError = error instanceof ParseFault && error.finding?.rule === "syntax/invalid";
      if (isSyntaxError && mayBeValid(reader) && !atMisspeltBuiltin(reader)) reader.giveUp();
      throw error;
    }
  };
}

/** What may follow an op on its own line: its location, the end of its region, or another op. */
const AFTER_OP = /^(?:$|loc$|return$|\w+\.|[}"%^])/;

/** For the dialects that change often. Text that does not fit, or that goes on after the form, makes the op unread. */
export function orUnread(syntax: CustomSyntax): CustomSyntax {
  return skippedOnFault((reader, parts) => {
    syntax(reader, parts);
    // The types that the form leaves out would be implied wrongly.
    if (hasLaterContainer(reader.opName, parts.resultTypes, parts.operandTypes)) reader.giveUp();
    const { kind, text } = reader.peek();
    if (AFTER_OP.test(text)) return;
    const startsStatement = kind === "keyword" ? !/^[([=]/.test(reader.peek(2).text) : /^(?:[#!]|\{-#)/.test(text);
    if (!startsStatement || !reader.atLineStart()) reader.giveUp();
  }, always);
}

/** Early releases of the HLO dialects wrote `add(%a, %b) : (…) -> …` where the types differ. */
function orParenthesized(syntax: CustomSyntax): CustomSyntax {
  return (reader, parts) => (reader.at("(") ? unquotedGenericForm : syntax)(reader, parts);
}

/** Widens a syntax to what other releases of its dialect write: such an op is read or skipped, never an error. */
export function acrossVersions(
  dialect: string,
  syntax: CustomSyntax,
  elements?: readonly SyntaxElement[],
): CustomSyntax {
  const first = elements?.[0];
  const startsWithOperand = typeof first === "object" && first.kind === "values";
  const widened = startsWithOperand && ["mhlo", "stablehlo"].includes(dialect) ? orParenthesized(syntax) : syntax;
  const mayBeValid = DRIFT.get(dialect);
  return mayBeValid ? skippedOnFault(widened, mayBeValid) : widened;
}
