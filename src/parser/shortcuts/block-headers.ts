import type { OperationGrammar } from "../grammar/operation-grammar.ts";
import type { Argument } from "../op-reader.ts";
import { valueName } from "../scan/value-name.ts";

/** `%name: type`, where the type is one word, and what follows it in the printer's spacing. */
const SCALAR_ARGUMENT = /(%(?:\d+|[A-Za-z_]\w*)): (\w+)(, |\):)/y;

/**
 * Reads a block's header without tokens where all its arguments are scalars of known types, as in the body of each
 * linalg op. It changes nothing unless it succeeds.
 */
export function readScalarArguments(grammar: OperationGrammar, labelEnd: number): Argument[] | undefined {
  const { text } = grammar.scanner;
  if (text[labelEnd] !== "(") return undefined;
  const args: Argument[] = [];
  SCALAR_ARGUMENT.lastIndex = labelEnd + 1;
  for (let found = SCALAR_ARGUMENT.exec(text); found; found = SCALAR_ARGUMENT.exec(text)) {
    const [name, type] = [found[1] as string, grammar.state.types.spelled(found[2] as string)];
    if (!type) break;
    args.push({ use: valueName(name, found.index, found.index + name.length), type });
    if (found[3] === ", ") continue;
    grammar.seek(SCALAR_ARGUMENT.lastIndex);
    return args;
  }
  return undefined;
}
