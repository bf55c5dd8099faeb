import type { Hover, Position } from "vscode-languageserver/node";
import { rangeOf } from "../analysis/numbers/numbers.ts";
import { rangeOfType } from "../analysis/numbers/range.ts";
import { originOf } from "../analysis/origin.ts";
import { owningOp, signatureOf, symbolName } from "../ast/navigation.ts";
import type { Module, Value } from "../ast/operation.ts";
import { perTensorOf, uniformTypeOf } from "../ast/quantized.ts";
import { dataTypeOf, showType } from "../ast/type-queries.ts";
import { showRange, showReal } from "../diagnostics/real-numbers.ts";
import { spanOf } from "../parser/scan/tokens.ts";
import { printable } from "../report/escape.ts";
import { originNote } from "../report/finding-text.ts";
import { describeOp, opText } from "../report/look-ups/op.ts";
import type { Names, Word } from "./names.ts";
import { cursorAt } from "./navigation.ts";
import type { Snapshot } from "./snapshot.ts";

/** A hover on a larger group of results shows only its first members. */
const MOST_VALUES = 8;

function rangeLines(value: Value): string[] {
  const element = dataTypeOf(value);
  if (!element) return [];
  const held = rangeOfType(element);
  if (uniformTypeOf(value)) {
    const scale = perTensorOf(value)?.scale;
    const steps = scale === undefined ? "over all its channels" : `in steps of ${showReal(scale, 4)}`;
    return [`real range: ${showRange([held.least, held.greatest])}, ${steps}`];
  }
  const { least, greatest } = rangeOf(value);
  if (least <= held.least && greatest >= held.greatest) return [];
  return [least === greatest ? `value: ${showReal(least)}` : `range: ${showRange([least, greatest])}`];
}

function valueLines(value: Value, module: Module): string[] {
  const op = owningOp(value);
  // The location of a one-line island is on the op inside.
  const located =
    op?.wrapped ?? (op?.name === "tf_executor.island" ? op.regions[0]?.blocks[0]?.ops[0] : undefined) ?? op;
  const origin = value.owner?.kind === "operation" && located ? originOf(located, module) : undefined;
  return [`${value.name} : ${showType(value.type)}`, ...rangeLines(value), ...(origin ? [originNote(origin)] : [])];
}

function textFor(snapshot: Snapshot, names: Names, word: Word): string | undefined {
  const { token } = word;
  const values = names.valuesOf(token).slice(0, MOST_VALUES);
  if (values.length > 0)
    return values.map((value) => valueLines(value, names.module).map(printable).join("\n")).join("\n\n");
  const symbol = names.symbolOf(word);
  const signature = symbol && signatureOf(symbol);
  if (signature) return printable(`@${symbolName(symbol)} : ${showType(signature)}`);
  const op = names.opAt(token.startOffset);
  const described = op?.nameStart === token.startOffset && describeOp(op.name, snapshot.input.settings.dialects);
  return described ? opText(described).trimEnd() : undefined;
}

/** The fence is longer than any run of backticks in the text, which therefore stays text. */
function fenced(text: string): string {
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}text\n${text}\n${fence}`;
}

export function hover(snapshot: Snapshot, position: Position, asMarkdown: boolean): Hover | undefined {
  const cursor = cursorAt(snapshot, position);
  const text = cursor && textFor(snapshot, cursor.names, cursor.word);
  if (!cursor || !text) return undefined;
  return {
    contents: asMarkdown ? { kind: "markdown", value: fenced(text) } : { kind: "plaintext", value: text },
    range: snapshot.rangeOf(spanOf(cursor.word.token)),
  };
}
