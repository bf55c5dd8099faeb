import { type DocumentSymbol, type Location, type Position, SymbolKind } from "vscode-languageserver/node";
import { signatureOf, symbolName } from "../ast/navigation.ts";
import type { Operation } from "../ast/operation.ts";
import { showType } from "../ast/type-queries.ts";
import { opNameSpan } from "../engine/places.ts";
import type { Span } from "../source/span.ts";
import type { Names } from "./names.ts";
import type { Snapshot } from "./snapshot.ts";

/** Undefined where the cursor is on no token of a module. */
export function cursorAt(snapshot: Snapshot, position: Position) {
  const offset = snapshot.document.offsetAt(position);
  const names = snapshot.moduleAt(offset);
  const word = names?.wordAt(offset);
  return names && word && { names, word };
}

export const locationIn = (snapshot: Snapshot, span: Span): Location => ({
  uri: snapshot.document.uri,
  range: snapshot.rangeOf(span),
});

export function definition(snapshot: Snapshot, position: Position): Location | undefined {
  const cursor = cursorAt(snapshot, position);
  const span = cursor?.names.definitionOf(cursor.word);
  return span && locationIn(snapshot, span);
}

export function references(snapshot: Snapshot, position: Position, withDefinition: boolean): Location[] {
  const cursor = cursorAt(snapshot, position);
  if (!cursor) return [];
  const { names, word } = cursor;
  const defined = withDefinition ? names.definitionOf(word) : undefined;
  return [...(defined ? [defined] : []), ...names.referencesTo(word)].map((span) => locationIn(snapshot, span));
}

/** The symbols directly in an op, and those in the modules without a name among them. */
function symbolsIn(snapshot: Snapshot, names: Names, holder: Operation): DocumentSymbol[] {
  const ops = holder.regions.flatMap(({ blocks }) => blocks.flatMap((block) => block.ops));
  return ops.flatMap((op) => {
    const [name, signature] = [symbolName(op), signatureOf(op)];
    const isModule = op.name === "builtin.module" || (name !== undefined && !signature && op.name.endsWith("module"));
    const children = isModule ? symbolsIn(snapshot, names, op) : [];
    if (name === undefined) return children;
    const selected = names.nameOfSymbol(op) ?? opNameSpan(snapshot.source.text, op);
    return {
      name: `@${name}`,
      detail: signature ? showType(signature) : op.name,
      kind: isModule
        ? SymbolKind.Module
        : signature || op.name.endsWith("func")
          ? SymbolKind.Function
          : SymbolKind.Variable,
      range: snapshot.rangeOf({ start: op.start, end: Math.max(op.end, selected.end) }),
      selectionRange: snapshot.rangeOf(selected),
      children,
    };
  });
}

export const outline = (snapshot: Snapshot): DocumentSymbol[] =>
  snapshot.modules.flatMap((names) => symbolsIn(snapshot, names, names.module.root));
