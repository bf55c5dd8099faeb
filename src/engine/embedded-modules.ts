// Reads the modules that ops hold in strings, and moves their findings to those ops.
import type { Operation } from "../ast/operation.ts";
import { memoize } from "../collections/memoize.ts";
import type { Settings } from "../config/settings.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { UserError } from "../diagnostics/user-error.ts";
import { EMBEDDINGS, type Embedding } from "../dialects/embedding-ops.ts";
import type { ParsedModule } from "../parser/parse-module.ts";
import { RawText } from "../parser/scan/raw-text.ts";
import { unescapedBytes } from "../parser/scan/unquote.ts";
import { syntaxInvalid } from "../passes/syntax/invalid.ts";
import { CHUNK_BYTES, contentOf } from "../readers/content.ts";
import { readMlir } from "../readers/read-mlir.ts";
import type { SourceText } from "../source/source-text.ts";
import type { Span } from "../source/span.ts";
import { load } from "./load.ts";
import { opNameSpan } from "./places.ts";
import type { Run } from "./run.ts";

export interface EmbeddedModule {
  readonly source: SourceText;
  readonly parsed: ParsedModule;
  readonly settings: Settings;
}

/** By op: its module, or why that could not be read. */
export type EmbeddedModules = ReadonlyMap<Operation, EmbeddedModule | string>;

/** A host function may call a module, but nothing real goes deeper, and each level can multiply the text. */
const DEEPEST = 2;
const LONGEST_EXCERPT = 240;

const onHost = memoize(
  (settings: Settings): Settings => ({ ...settings, targets: settings.targets.filter((target) => target === "cpu") }),
);

/** What stands between the quotes of an op's attribute. Undefined where the op names it by an alias. */
function literalSpan({ text }: SourceText, op: Operation, attribute: string): Span | undefined {
  const opening = new RegExp(String.raw`[{,]\s*"?${attribute}"?\s*=\s*"`).exec(text.slice(op.nameStart, op.end));
  if (!opening) return undefined;
  const start = op.nameStart + opening.index + opening[0].length;
  const end = new RawText(text, op.nameStart, op.end).stringEnd(start - 1);
  return end === undefined ? undefined : { start, end: end - 1 };
}

/**
 * The bytes of a string, taken from the text, since an attribute's value has lost those that are not UTF-8. Zeros stand
 * for the digits of a payload that was cut out. Reading cuts them out again, and so only their number matters.
 */
function* bytesIn(source: SourceText, { start, end }: Span): Generator<Buffer> {
  let from = start;
  for (const { offset, removed } of source.gapsIn({ start, end })) {
    yield unescapedBytes(source.text.slice(from, offset));
    for (let left = removed; left > 0; left -= CHUNK_BYTES) yield Buffer.alloc(Math.min(left, CHUNK_BYTES), "0");
    from = offset;
  }
  yield unescapedBytes(source.text.slice(from, end));
}

function readModule(chunks: Iterable<Buffer>, path: string, settings: Settings, run: Run): EmbeddedModule | string {
  let source: SourceText;
  try {
    source = readMlir(contentOf(path, chunks));
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
  const { sections } = load(source, { dialects: settings.dialects, splitInputFile: false }, run);
  const [module, ...others] = sections.flatMap(({ modules }) => modules);
  if (!module || others.length > 0) return "it is not one MLIR module";
  const parsed = module.parse();
  run.finishInput(source);
  const fault = parsed.findings.find(({ finding }) => finding.rule === syntaxInvalid.id);
  return fault ? `it does not parse: ${fault.finding.message}` : { source, parsed, settings };
}

/** `depth` is the number of modules around these ops that are themselves embedded. */
export function embeddedModules(
  ops: readonly Operation[],
  source: SourceText,
  { settings, run, depth }: { settings: Settings; run: Run; depth: number },
): EmbeddedModules {
  const modules = new Map<Operation, EmbeddedModule | string>();
  const read = (op: Operation, { attribute, isVerified, runsOnHost }: Embedding) => {
    const held = op.attributes.get(attribute);
    // The string is empty once a pass has moved the module's functions out beside the op.
    if (held?.kind !== "string" || held.value === "" || (settings.preset === "verifier" && !isVerified)) return;
    const span = literalSpan(source, op, attribute);
    const chunks = span ? bytesIn(source, span) : [Buffer.from(held.value)];
    const tooDeep = depth === DEEPEST && `it lies inside ${DEEPEST} other embedded modules`;
    modules.set(op, tooDeep || readModule(chunks, source.path, runsOnHost ? onHost(settings) : settings, run));
  };
  for (const op of ops) {
    const embedding = EMBEDDINGS.get(op.name);
    if (embedding && op.status === "read") read(op, embedding);
  }
  return modules;
}

function lineAt(source: SourceText, { start }: Span): string {
  const span = source.lineSpan(source.lineOf(start));
  const line = source.text
    .slice(span.start, span.end)
    .trim()
    .replace(/ loc\(#loc\d*\)$/, "");
  // The types come last, and say more than the middle of the attributes.
  const half = LONGEST_EXCERPT / 2;
  return line.length > LONGEST_EXCERPT ? `${line.slice(0, half)} … ${line.slice(-half)}` : line;
}

/** A finding of an embedded module as one of the op that holds it. Its places become notes that quote their lines. */
export function onOuterOp(found: Diagnostic, inner: SourceText, op: Operation, outer: SourceText): Diagnostic {
  const { rule, severity, help, origin, subject } = found;
  const others = [...(found.related ?? []), ...(found.cause ? [found.cause] : [])];
  const quoted = new Set(others.map(({ span, message }) => `${message}: ${lineAt(inner, span)}`));
  return {
    rule,
    severity,
    message: `in the module of ${op.name}: ${found.message}`,
    span: opNameSpan(outer.text, op),
    notes: [`in that module: ${lineAt(inner, found.span)}`, ...quoted, ...(found.notes ?? [])],
    help,
    // Without an origin of its own it takes that of the outer op.
    ...(origin && { origin }),
    ...(subject && { subject }),
  };
}
