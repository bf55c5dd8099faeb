import { dialectOf } from "../ast/navigation.ts";
import { groupBy } from "../collections/group-by.ts";
import { counted } from "../diagnostics/wording.ts";
import { BUILTIN_DIALECTS, builtinDialects } from "../dialects/dialects.ts";
import { registeredOpNames } from "../dialects/tf-registry.ts";
import { checksFor, type Rule } from "../passes/rule.ts";

/** With more ops than this in one dialect, a count is easier to read than the names. */
const MOST_NAMED = 40;

const builtinOpNames = (): string[] => [
  ...new Set([...BUILTIN_DIALECTS.flatMap((dialect) => builtinDialects.opNames(dialect)), ...registeredOpNames()]),
];

const byDialect = (names: readonly string[]) => groupBy(names.toSorted(), dialectOf);

/** The ops that a rule has checks for, as lines grouped by dialect. Empty for a rule that does not go op by op. */
export function opsCheckedBy(rule: Rule, showName: (name: string) => string): string[] {
  const { checks = {} } = rule;
  const isFromTables = typeof checks === "function";
  const candidates = isFromTables ? builtinOpNames() : Object.keys(checks);
  const checked = candidates.filter((name) => checksFor(rule, name, builtinDialects).length > 0);
  if (isFromTables && checked.length === candidates.length) return ["Every op"];
  const known = byDialect(candidates);
  const dialects = [...byDialect(checked)].map(([dialect, names]) => ({
    dialect,
    names,
    isWhole: isFromTables && names.length === known.get(dialect)?.length,
  }));
  const whole = dialects.filter(({ isWhole }) => isWhole).map(({ dialect }) => showName(dialect));
  const inPart = dialects
    .filter(({ isWhole }) => !isWhole)
    .map(({ dialect, names }) =>
      names.length <= MOST_NAMED
        ? names.map(showName).join(", ")
        : `${counted(names.length, "op")} of ${showName(dialect)}`,
    );
  return whole.length > 0 ? [`Every op of ${whole.join(", ")}`, ...inPart] : inPart;
}
