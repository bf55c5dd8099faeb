// What stands at the top level of a module besides ops: the definitions of aliases, and the section of resources.
import type { Attribute } from "../ast/attributes.ts";
import { syntaxFault } from "./faults.ts";
import type { OperationGrammar } from "./grammar/operation-grammar.ts";
import type { Recovery } from "./recovery.ts";
import * as t from "./scan/tokens.ts";

export function readAlias(grammar: OperationGrammar, recovery: Recovery): void {
  const name = grammar.next;
  const readAlready = grammar.state.aliases.endOfDefinition(name);
  try {
    if (readAlready === undefined) readAliasDefinition(grammar);
    else recovery.skipText(readAlready);
  } catch (fault) {
    recovery.record(fault, grammar.state.tree.root);
    recovery.skipText(t.endOf(name));
  }
}

function readAliasDefinition(grammar: OperationGrammar): void {
  const { aliases } = grammar.state;
  const name = grammar.consumeToken();
  if (grammar.next.tokenType !== t.Equals) throw grammar.expected("'=' after the name of the alias");
  grammar.consumeToken();
  if (name.tokenType === t.HashName && grammar.next.image === "loc") {
    aliases.locations.set(name.image, grammar.location());
    return;
  }
  // Before 2022 it was `!name = type …`.
  if (name.tokenType === t.BangName && grammar.next.image === "type") grammar.consumeToken();
  const read = (): Attribute =>
    name.tokenType === t.HashName ? grammar.attribute() : { kind: "type", type: grammar.type() };
  aliases.define(name, read, () => grammar.consumedEnd);
}

/** `{-# … #-}` holds the resources of constants, whose bytes no rule reads. */
export function skipMetadata(grammar: OperationGrammar, recovery: Recovery): void {
  const { scanner, next } = grammar;
  const end = scanner.balancedEnd(next.startOffset, true);
  if (end === undefined || !scanner.text.startsWith("#-}", end - 3)) {
    const fault = syntaxFault(t.spanOf(next), "this resource section is not closed with '#-}'");
    recovery.record(fault, grammar.state.tree.root);
  }
  grammar.seek(end ?? scanner.end);
}

/** Reads the definition of an alias that is used ahead of it. */
export function readAliasAhead(grammar: OperationGrammar, offset: number): void {
  const { consumedEnd } = grammar;
  grammar.seek(offset);
  try {
    readAliasDefinition(grammar);
  } finally {
    grammar.seek(consumedEnd);
  }
}
