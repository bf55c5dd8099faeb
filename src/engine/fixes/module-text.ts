import { shapedType, tupleType } from "../../ast/make-type.ts";
import { enclosing, parentOp, rootOf, walk } from "../../ast/navigation.ts";
import type { Module, Operation } from "../../ast/operation.ts";
import { isShaped } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { groupName } from "../../ast/value-names.ts";
import { memoize } from "../../collections/memoize.ts";
import { ISLAND } from "../../parser/custom/tf-executor.ts";
import { CONTROL_NODE } from "../../parser/custom/tfl.ts";
import type { Layouts } from "../../parser/layout/layouts.ts";
import { type Edit, insertion } from "../../source/edit.ts";
import { endOfBlanks, lineBreakAt, startOfBlanks } from "../../source/line-edits.ts";
import type { SourceText } from "../../source/source-text.ts";

/** The names of a function's values, each with how many new names have been made from it. */
const namesIn = memoize((scope: Operation) => {
  const names = new Map<string, number>();
  const note = (op: Operation) => {
    const args = op.wrapped ? [] : op.regions.flatMap(({ blocks }) => blocks.flatMap((block) => block.args));
    for (const { name } of [...op.results, ...args]) names.set(groupName(name), 1);
  };
  note(scope);
  walk(scope, note);
  return names;
});

const quantizedSpans = memoize(
  ({ quantizedTypes }: Module) => new Map(quantizedTypes.map(({ type, span }) => [type.text, span])),
);

/** Makes new text that fits into a module: its aliases, its names, its indentation and its line breaks. */
export class ModuleText {
  constructor(
    readonly source: SourceText,
    readonly layouts: Layouts,
    private readonly module: Module,
  ) {}

  /** A type as it may be written at an offset. A quantized one keeps the digits that the file has for it. */
  spelled(type: Type, offset: number): string {
    const alias = isShaped(type) || type.kind === "quantized" ? this.layouts.aliasOf(type, offset) : undefined;
    if (alias) return alias;
    const span = type.kind === "quantized" && quantizedSpans(this.module).get(type.text);
    if (span) return this.source.text.slice(span.start, span.end);
    if (type.kind === "tuple") return tupleType(this.respelled(type.members, offset)).text;
    if (!isShaped(type)) return type.text;
    const [element = type.element] = this.respelled([type.element], offset);
    // The dimensions of a scalable vector are kept as its encoding.
    if (type.kind === "vector" && type.encoding) return `vector<${type.encoding}${element.text}>`;
    return shapedType(type.kind, type.shape, element, type.encoding).text;
  }

  /** The same types, each with the text that `spelled` gives it, to build a larger type from. */
  respelled(types: readonly Type[], offset: number): Type[] {
    return types.map((type) => ({ ...type, text: this.spelled(type, offset) }));
  }

  /** The one-line wrapper around an op, which then has the names of its results. Otherwise it is the op itself. */
  statementOf(op: Operation): Operation {
    const around = parentOp(op);
    if (!around || (around.name !== ISLAND.name && around.name !== CONTROL_NODE.name)) return op;
    return this.layouts.of(around).bodies.length === 0 ? around : op;
  }

  /** A name such as `%x_f32` that neither the op's function nor any other fix has. */
  newName(op: Operation, like: string, suffix: string): string {
    const names = namesIn(enclosing(op, "func.func") ?? rootOf(op));
    const stem = `${like.replace("#", "_").replace(/^%(?=\d)/, "%v")}_${suffix}`;
    let name = stem;
    for (let count = names.get(stem) ?? 0; names.has(name); names.set(stem, count)) name = `${stem}_${++count}`;
    names.set(name, 1);
    return name;
  }

  /** Puts ops before a statement, and before the comments above it, which may point to its line. */
  before({ start }: Operation, ops: readonly string[]): Edit {
    const { source } = this;
    let line = source.lineOf(start);
    const lineStart = source.lineSpan(line).start;
    if (startOfBlanks(source.text, start) > lineStart) return insertion(start, `${ops.join(" ")} `);
    const [indent, lineBreak] = [source.text.slice(lineStart, start), lineBreakAt(source, line)];
    while (line > 1 && this.isCommentAt(source.lineSpan(line - 1).start)) line--;
    return insertion(source.lineSpan(line).start, ops.map((op) => indent + op + lineBreak).join(""));
  }

  /** Puts ops after a statement, and after any comment on its line. */
  after({ start, end }: Operation, ops: readonly string[]): Edit {
    const { source } = this;
    const line = source.lineOf(end);
    const lineEnd = source.lineSpan(line).end;
    if (endOfBlanks(source.text, end) < lineEnd && !this.isCommentAt(end)) return insertion(end, ` ${ops.join(" ")}`);
    const lineStart = source.lineSpan(source.lineOf(start)).start;
    const lead = lineBreakAt(source, line) + source.text.slice(lineStart, endOfBlanks(source.text, lineStart));
    return insertion(lineEnd, ops.map((op) => lead + op).join(""));
  }

  private isCommentAt(offset: number): boolean {
    return this.source.text.startsWith("//", endOfBlanks(this.source.text, offset));
  }
}
