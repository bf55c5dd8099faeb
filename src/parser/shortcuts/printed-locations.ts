import type { Location } from "../../ast/location.ts";
import type { OperationGrammar } from "../grammar/operation-grammar.ts";

const ALIAS = String.raw`#loc\d*`;
const NAME_OR_FILE = String.raw`"([^"\\\n]*)"(?::(\d+):\d+|\((${ALIAS})\))?`;
const CALLSITE = String.raw`callsite\((${ALIAS}) at (${ALIAS})\)`;
const DEFINITION = new RegExp(String.raw`(${ALIAS}) = loc\((?:${NAME_OR_FILE}|${CALLSITE})\)`, "y");

/**
 * A dump with debug information defines more location aliases than it has ops. This reads those that come next without
 * tokens, until one is of an unusual kind. Returns false if it read none.
 */
export function readPrintedLocations(grammar: OperationGrammar): boolean {
  const { scanner } = grammar;
  const { aliases } = grammar.state;
  let end = 0;
  for (let start = grammar.next.startOffset; start < scanner.end; start = scanner.skipBlanks(end)) {
    DEFINITION.lastIndex = start;
    const found = DEFINITION.exec(scanner.text);
    if (!found) break;
    end = DEFINITION.lastIndex;
    const { 1: alias = "", 2: name = "", 3: line, 4: child, 5: callee, 6: caller } = found;
    let location: Location;
    if (callee && caller) {
      const callerStart = end - "))".length - caller.length;
      const from = aliases.location(callee, callerStart - " at ".length - callee.length);
      location = { kind: "callsite", callee: from, caller: aliases.location(caller, callerStart) };
    } else if (line) location = { kind: "file", file: name, line: Number(line) };
    else
      location = {
        kind: "name",
        name,
        child: child ? aliases.location(child, end - "))".length - child.length) : undefined,
      };
    aliases.locations.set(alias, location);
  }
  if (end > 0) grammar.seek(end);
  return end > 0;
}
