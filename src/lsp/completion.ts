// Text that is being typed seldom parses, so the start of the cursor's line decides what is offered.
import { type CompletionItem, CompletionItemKind, type Position } from "vscode-languageserver/node";
import { SMALL_FLOATS } from "../ast/make-type.ts";
import { dialectOf } from "../ast/navigation.ts";
import type { Dialects } from "../dialects/dialects.ts";
import { registeredOpNames } from "../dialects/tf-registry.ts";
import { elementTypes, sampleOf } from "../targets/element-types.ts";
import type { Snapshot } from "./snapshot.ts";

const LONGEST_LEAD = 1000;

/** After the results, a brace, `wraps` or `applies`, or at the start of a line. */
const OP_NAME = /(?:^\s*|%[\w$.:-]+\s*=\s*|\b(?:wraps|applies)\s+|\)\s*\(?\{\s*)"?((?:[A-Za-z_][\w.]*)?)$/;
const ELEMENT_TYPE = /\b(?:tensor|vector|memref|complex)<(?:(?:\d+|[?*]|\[\d+\])x)*((?:[a-z!][\w.]*)?)$/;
/** Wherever else a type may stand. */
const SCALAR_TYPE = /(?::|->|\b[A-Za-z_]*(?:T|type)\w*\s*=)\s*\(?(?:[^:=%"{}]*,\s*)?((?:[a-z!][\w.]*)?)$/;

function opNames(typed: string, dialects: Dialects): string[] {
  const named = dialectOf(typed);
  const opsOf = (dialect: string) => [...dialects.opNames(dialect), ...(dialect === "tf" ? registeredOpNames() : [])];
  return [...new Set((named ? [named] : dialects.names).flatMap(opsOf))];
}

function elementTypeNames(): string[] {
  const listed = elementTypes().flatMap((each) => (sampleOf(each)?.text === each.mlir ? each.mlir : []));
  return [...new Set([...listed, ...SMALL_FLOATS, "index", "!quant.uniform"])];
}

const isInComment = (lead: string): boolean => lead.replace(/"(?:[^"\\]|\\.)*"?/g, "").includes("//");

export function completions({ document, input }: Snapshot, position: Position): CompletionItem[] {
  const start = { line: position.line, character: Math.max(0, position.character - LONGEST_LEAD) };
  const lead = document.getText({ start, end: position });
  if (isInComment(lead)) return [];
  const offer = (typed: string, labels: readonly string[], kind: CompletionItemKind) => {
    // Editors differ on whether a dot or the `x` of a shape ends a word, so each item says what it replaces.
    const range = { start: { ...position, character: position.character - typed.length }, end: position };
    return labels.map((label) => ({ label, kind, textEdit: { range, newText: label } }));
  };
  const op = OP_NAME.exec(lead)?.[1];
  if (op !== undefined) return offer(op, opNames(op, input.settings.dialects), CompletionItemKind.Function);
  const type = (ELEMENT_TYPE.exec(lead) ?? SCALAR_TYPE.exec(lead))?.[1];
  return type === undefined ? [] : offer(type, elementTypeNames(), CompletionItemKind.TypeParameter);
}
