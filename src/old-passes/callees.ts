// The functions that the attributes of an op name. An attribute that is an array names several.
import { isUndefinedSymbol, resolveFunction, resolveSymbol, symbolTable } from "../analysis/symbols.ts";
import type { Attribute } from "../ast/attributes.ts";
import { enclosing } from "../ast/navigation.ts";
import type { Operation } from "../ast/operation.ts";
import { nearest } from "../diagnostics/suggest.ts";
import { firstFault } from "./first-fault.ts";
import type { Finding, RuleContext } from "./rule.ts";
import { type Callable, functionLists } from "./type-lists.ts";
import type { Verifier } from "./verifiers.ts";

/** Looking for a near name costs time for each symbol, on each finding. */
const MOST_SYMBOLS_SEARCHED = 1000;

function referencesOf(op: Operation, attribute: string): readonly Attribute[] {
  const written = op.attributes.get(attribute);
  return written?.kind === "array" ? written.items : written ? [written] : [];
}

export const callablesOf = (op: Operation, ...attributes: string[]): Callable[] =>
  attributes.flatMap((name) => referencesOf(op, name).map((each) => functionLists(resolveFunction(op, each), name)));

function referenceFault(
  op: Operation,
  attribute: string,
  reference: Attribute,
  { module, dialects }: RuleContext,
): Finding | undefined {
  if (reference.kind !== "symbol") return undefined;
  const found = resolveSymbol(op, reference);
  const isFaulty = found
    ? found.name !== "func.func" && found.status === "read"
    : isUndefinedSymbol(op, reference, module, dialects);
  if (!isFaulty) return undefined;
  const name = reference.path.join("::@");
  const fault = (problem: string, help: string): Finding => ({
    op,
    part: { attribute },
    message: `attribute \`${attribute}\` of ${op.name} names @${name}, ${problem}`,
    help,
  });
  if (found) {
    const related = [{ op: found, message: `@${name} is defined here` }];
    return { ...fault(`which is a ${found.name}, not a function`, "name a function of this module"), related };
  }
  const known = symbolTable(enclosing(op, "builtin.module") ?? module.root);
  const near = known.size > MOST_SYMBOLS_SEARCHED ? undefined : nearest(name, known.keys());
  const help = near ? `did you mean @${near}?` : `define it, or declare it as func.func private @${name}(…)`;
  return fault("but this module has no such function", help);
}

/** Finds a reference in these attributes that names no function. */
export const undefinedCallee =
  (...attributes: string[]): Verifier =>
  (op, context) =>
    firstFault(attributes, (attribute) =>
      firstFault(referencesOf(op, attribute), (reference) => referenceFault(op, attribute, reference, context)),
    );
