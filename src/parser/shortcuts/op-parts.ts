// Fast paths for the parts of a line that `PrintedOps` cannot read whole. Each changes nothing unless it succeeds.
// When one fails, the grammar reads the same text.
import type { Type } from "../../ast/types.ts";
import type { OpenOp } from "../build/new-op.ts";
import type { ResultGroup } from "../build/result-groups.ts";
import type { OperationGrammar } from "../grammar/operation-grammar.ts";
import type { PrintedLine } from "./printed-line.ts";

/** `%a, %b =`. */
export function readPlainResults(grammar: OperationGrammar, line: PrintedLine, groups: ResultGroup[]): boolean {
  const names = line.resultsAt(grammar.next.startOffset);
  if (!names) return false;
  for (const written of names) groups.push({ written, count: 1 });
  grammar.seek(line.at - 1);
  return true;
}

/**
 * Reads a generic op after its name, which ends at `from`, if its attributes and types are cached.
 * Gives the result types.
 */
export function readRepeatedOp(
  grammar: OperationGrammar,
  line: PrintedLine,
  op: OpenOp,
  from: number,
): readonly Type[] | undefined {
  line.at = from;
  const operands = line.operands();
  const tail = operands && line.tail(operands.length);
  if (!operands || !tail) return undefined;
  op.attributes = tail.attributes;
  grammar.seek(line.at);
  grammar.state.tree.setOperands(op, operands, tail.signature.inputs);
  return tail.signature.results;
}

/** ` loc(…)`, in the printer's own spacing. */
export function readPrintedLocation(grammar: OperationGrammar, line: PrintedLine, op: OpenOp): boolean {
  line.at = grammar.consumedEnd;
  op.location = line.location();
  if (op.location) grammar.seek(line.at);
  return op.location !== undefined;
}
