// The known ops, attributes and types that an unknown `dialect.name` may be a slip for.
import { dialectOf } from "../ast/navigation.ts";
import { cached, memoize } from "../collections/memoize.ts";
import { slipSearch } from "../diagnostics/slips.ts";
import { bodyForms, dialectsWithBodies, type Sort } from "./body-forms.ts";
import type { Dialects } from "./dialects.ts";
import { registeredOpNames } from "./tf-registry.ts";

const ownName = (name: string): string => name.slice(name.indexOf(".") + 1);

/**
 * The slip is in the dialect or in the name after it, never in both. So another project's dialect is taken for a slip
 * only if it is nearly spelt like one of ours, and has exactly that name in it.
 */
function qualifiedSlips(dialects: readonly string[], namesIn: (dialect: string) => Iterable<string>) {
  const nearDialects = cached(slipSearch(dialects));
  const namesOf = cached((dialect) => new Set(namesIn(dialect)));
  const searchIn = cached((dialect) => slipSearch(namesOf(dialect)));
  return (name: string): readonly string[] => {
    const [dialect, own] = [dialectOf(name), ownName(name)];
    if (dialects.includes(dialect)) return searchIn(dialect)(own).map((meant) => `${dialect}.${meant}`);
    return nearDialects(dialect).flatMap((meant) => (namesOf(meant).has(own) ? `${meant}.${own}` : []));
  };
}

export const opSlips = memoize((dialects: Dialects) =>
  qualifiedSlips(dialects.names, (dialect) =>
    [...dialects.opNames(dialect), ...(dialect === "tf" ? registeredOpNames() : [])].map(ownName),
  ),
);

export const slipsAmong = cached((sort) =>
  qualifiedSlips(dialectsWithBodies(), (dialect) => bodyForms[sort as Sort](dialect).keys()),
);
