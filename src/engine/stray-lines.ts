// A line that is not MLIR may stand between two dumps, or in the middle of one.
import type { Span } from "../source/span.ts";

const MODULE = /^[ \t]*(?:(?:builtin\.)?module\b|"builtin\.module")/m;
const ALIAS = /^[ \t]*([#!][\w.$-]+)\s*=/gm;
const SYMBOL_OR_VALUE = /^[ \t]*(?:func\.)?func\s+(?:\w+\s+)?@"?([^\s("]+)|\bsym_name = "([^"]*)"|^(%[\w.$-]+)/gm;
const ANY_OP = /^[ \t]*[%"a-z_]/m;

interface Stretch {
  readonly span: Span;
  readonly names: Set<string>;
  readonly hasModule: boolean;
  readonly hasOps: boolean;
}

export const hasModuleOp = (text: string, { start, end }: Span): boolean => MODULE.test(text.slice(start, end));

function describe(text: string, span: Span): Stretch {
  const code = text.slice(span.start, span.end);
  const hasModule = hasModuleOp(text, span);
  const definitions = [...code.matchAll(ALIAS), ...(hasModule ? [] : code.matchAll(SYMBOL_OR_VALUE))];
  const names = new Set(definitions.map(([, ...groups]) => groups.find(Boolean) ?? ""));
  return { span, names, hasModule, hasOps: ANY_OP.test(code) };
}

/** A module is a whole dump but for its aliases, and no dump defines a name twice. */
const continues = (before: Stretch, next: Stretch): boolean =>
  !((before.hasModule || next.hasModule) && before.hasOps && next.hasOps) &&
  ![...next.names].some((name) => before.names.has(name));

/** Joins the stretches of MLIR that belong to one module. Each span then covers the stray lines between them. */
export function joinAcrossStrayLines(text: string, code: readonly Span[]): readonly Span[] {
  if (code.length < 2) return code;
  const joined: Stretch[] = [];
  for (const next of code.map((span) => describe(text, span))) {
    const before = joined.at(-1);
    if (!before || !continues(before, next)) joined.push(next);
    else {
      for (const name of next.names) before.names.add(name);
      joined[joined.length - 1] = {
        span: { start: before.span.start, end: next.span.end },
        names: before.names,
        hasModule: before.hasModule || next.hasModule,
        hasOps: before.hasOps || next.hasOps,
      };
    }
  }
  return joined.map(({ span }) => span);
}
