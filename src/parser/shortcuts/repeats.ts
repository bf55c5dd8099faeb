// A training step repeats one argument type, or one fetched type, thousands of times.
// These functions skip such repeats.
// An item that got a finding is read again, so that its repeats get theirs.
import type { Type } from "../../ast/types.ts";
import type { OperationGrammar } from "../grammar/operation-grammar.ts";
import { mayBeCut } from "./signature-cache.ts";

/** Reads an item. It also gives the item's text, unless a repeat of that text has to be parsed again. */
function withSpelling<Item>(grammar: OperationGrammar, read: () => Item): { item: Item; spelling?: string } {
  const { findings } = grammar.state.tree;
  const { length } = findings;
  const start = grammar.next.startOffset;
  const item = read();
  const spelling = grammar.scanner.text.slice(start, grammar.consumedEnd);
  const maySkip = findings.length === length && !mayBeCut(spelling) && !grammar.state.recorder;
  return { item, spelling: maySkip ? spelling : undefined };
}

/** Makes a reader that gives its last item again, where the text repeats that up to a comma. */
export function repeatable<Item>(grammar: OperationGrammar, read: () => Item): () => Item {
  const { text } = grammar.scanner;
  let last: { item: Item; spelling?: string } | undefined;
  return () => {
    const start = grammar.next.startOffset;
    const end = start + (last?.spelling?.length ?? 0);
    if (last && text[end] === "," && text.slice(start, end) === last.spelling) grammar.seek(end);
    else last = withSpelling(grammar, read);
    return last.item;
  };
}

/** Adds the type that comes next to the list, and the repeats that follow it up to a comma. */
export function readTypeAndRepeats(grammar: OperationGrammar, types: Type[]): void {
  const { item: type, spelling } = withSpelling(grammar, () => grammar.type());
  types.push(type);
  if (spelling === undefined) return;
  const again = `, ${spelling},`;
  let end = grammar.consumedEnd;
  for (; grammar.scanner.text.startsWith(again, end); end += again.length - 1) types.push(type);
  if (end > grammar.consumedEnd) grammar.seek(end);
}
