// The functions that the attributes of an op name. An attribute that is an array names several.
import { isUndefinedSymbol, resolveFunction, resolveSymbol, symbolTable } from "../../analysis/symbols.ts";
import type { Attribute } from "../../ast/attributes.ts";
import { enclosing } from "../../ast/navigation.ts";
import type { Operation } from "../../ast/operation.ts";
import { nearest } from "../../diagnostics/suggest.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import type { Finding } from "../finding.ts";
import { firstFinding } from "./combine.ts";
import { type Callable, functionLists } from "./type-lists.ts";

/** Looking for a near name costs time for each symbol, on each finding. */
const MOST_SYMBOLS_SEARCHED = 1000;

const referencesIn = ({ items, attribute }: Part): readonly Attribute[] => items ?? (attribute ? [attribute] : []);

/** The function that an attribute names, if it is there and was read. */
export const calleeOf = (op: OpView, attribute: string): Operation | undefined =>
  resolveFunction(op.node, op.attributes.get(attribute));

export const callablesOf = (op: OpView, ...attributes: string[]): Callable[] =>
  attributes.flatMap((name) =>
    referencesIn(op.attribute(name)).map((each) => functionLists(resolveFunction(op.node, each), name)),
  );

function namesFunction(attribute: Part, reference: Attribute): Finding | undefined {
  if (reference.kind !== "symbol") return undefined;
  const { node, module, dialects } = attribute.op;
  const found = resolveSymbol(node, reference);
  const isWrong = found
    ? found.name !== "func.func" && found.status === "read"
    : isUndefinedSymbol(node, reference, module, dialects);
  if (!isWrong) return undefined;
  const name = reference.path.join("::@");
  const names = `${attribute.name} of ${node.name} names @${name}`;
  if (found) {
    const related = [{ at: found, message: `@${name} is defined here` }];
    const message = `${names}, which is a ${found.name}, not a function`;
    return { at: attribute, message, related, help: "name a function of this module" };
  }
  const known = symbolTable(enclosing(node, "builtin.module") ?? module.root);
  const near = known.size > MOST_SYMBOLS_SEARCHED ? undefined : nearest(name, known.keys());
  const help = near ? `did you mean @${near}?` : `define it, or declare it as func.func private @${name}(…)`;
  return { at: attribute, message: `${names}, but this module has no such function`, help };
}

/** A check that each reference in these attributes names a function. */
export const calleesExist =
  (...attributes: string[]) =>
  (op: OpView): Finding | undefined =>
    firstFinding(attributes, (name) => {
      const attribute = op.attribute(name);
      return firstFinding(referencesIn(attribute), (reference) => namesFunction(attribute, reference));
    });
