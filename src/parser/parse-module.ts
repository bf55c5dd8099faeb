import type { Module, Operation } from "../ast/operation.ts";
import { nameSpan } from "../ast/value-names.ts";
import { groupBy } from "../collections/group-by.ts";
import { counted } from "../diagnostics/wording.ts";
import { builtinDialects, type Dialects } from "../dialects/dialects.ts";
import type { SourceText } from "../source/source-text.ts";
import type { Span } from "../source/span.ts";
import { Aliases } from "./build/aliases.ts";
import type { OpFinding } from "./build/tree.ts";
import { excerpt } from "./faults.ts";
import { Layouts } from "./layout/layouts.ts";
import { misspeltOps } from "./misspelt-ops.ts";
import { ModuleState } from "./module-state.ts";
import { ParserCache } from "./parser-cache.ts";
import { Scanner } from "./scan/scanner.ts";
import { Statements } from "./statements.ts";
import { readAliasAhead } from "./top-level.ts";

export interface ParseOptions {
  /** The whole text by default. */
  readonly span?: Span;
  readonly dialects?: Dialects;
  /** The text may use values and aliases that it does not define, as a section of a pass log does. */
  readonly fragment?: boolean;
  /** Pass the same one for many modules. Without it, each builds the grammar again. */
  readonly cache?: ParserCache;
}

export interface ParsedModule {
  readonly module: Module;
  readonly findings: readonly OpFinding[];
  readonly layouts: Layouts;
}

/** One note for each kind of op that was skipped. */
function unreadNotes(ops: readonly Operation[]): OpFinding[] {
  const byName = groupBy(ops, ({ status, name }) => (status === "unread" ? name : undefined));
  return [...byName.values()].map(({ 0: op, length: count }) => ({
    op,
    finding: {
      rule: "syntax/unread-op",
      span: nameSpan(op),
      message: `${excerpt(op.name) || "this text"} is in a syntax that mlir-lint does not know; ${counted(count, "op")} not checked`,
      help: "print the module in generic form (--mlir-print-op-generic), or pass its dialect's table with --dialect",
    },
  }));
}

/**
 * Reports only the first undefined location alias.
 * They are defined at the end of a dump, so they all go missing together.
 */
function undefinedLocation({ aliases, tree }: ModuleState): OpFinding[] {
  if (tree.findings.some(({ finding }) => finding.rule.startsWith("syntax/"))) return [];
  const use = aliases.undefinedLocation();
  if (!use) return [];
  const help = "keep the #loc lines at the end of the dump, or write it without debug information";
  const message = `the location alias ${use.name} is not defined`;
  return [{ op: tree.root, finding: { rule: "syntax/alias", span: use.span, message, help } }];
}

/** Reads one module's worth of text. It never throws on bad input: each fault becomes a finding. */
export function parseModule(source: SourceText, options: ParseOptions = {}): ParsedModule {
  const { span = { start: 0, end: source.text.length }, dialects = builtinDialects, fragment = false } = options;
  const cache = options.cache ?? new ParserCache();
  const { grammar } = cache;
  grammar.scanner = new Scanner(source.text, span.start, span.end);
  const known = cache.signaturesFor(dialects);
  const aliases = new Aliases(grammar.scanner, (offset) => readAliasAhead(grammar, offset));
  grammar.state = new ModuleState(source, grammar.scanner, known, aliases);
  const statements = new Statements(grammar, dialects);
  grammar.seek(span.start);
  statements.readTopLevel();

  const { tree, quantizedTypes } = grammar.state;
  const { root, ops, values, branching } = tree;
  // A section of a pass log may be an op from inside a function.
  if (!fragment) values.reportUndefined();
  return {
    module: {
      root,
      ops,
      fragment,
      earlyUsers: values.earlyUsers,
      branching,
      locationAliases: aliases.locations,
      resources: source.generated?.resources,
      quantizedTypes,
    },
    layouts: new Layouts(grammar, grammar.state, dialects),
    findings: [
      ...tree.findings,
      ...misspeltOps(source.text, tree, statements.genericNames.values(), dialects),
      ...(fragment ? [] : undefinedLocation(grammar.state)),
      ...unreadNotes(tree.hasUnreadOps ? ops : []),
    ],
  };
}
