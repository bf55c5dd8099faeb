// The tree keeps no spans for the parts of an op, since few are ever wanted. They come from reading that op again.
import { unknownType } from "../../ast/make-type.ts";
import { isImplied, parentOp, typesOf } from "../../ast/navigation.ts";
import type { Operation } from "../../ast/operation.ts";
import type { Type } from "../../ast/types.ts";
import { memoize } from "../../collections/memoize.ts";
import type { Dialects } from "../../dialects/dialects.ts";
import type { Span } from "../../source/span.ts";
import type { OperationGrammar } from "../grammar/operation-grammar.ts";
import { ModuleState } from "../module-state.ts";
import { Scanner } from "../scan/scanner.ts";
import * as t from "../scan/tokens.ts";
import { KnownSignatures } from "../shortcuts/known-signatures.ts";
import { Statements } from "../statements.ts";
import { type EntrySpans, Recorder } from "./recorder.ts";

/** Where the parts of one op are written. */
export interface OpLayout {
  /** False where the op is implied, damaged, or in an unknown syntax. Its lists are then empty. */
  readonly isRead: boolean;
  readonly operands: readonly Span[];
  /** The types as this op spells them. One that its syntax leaves to the operand's definition is unknown. */
  readonly operandTypes: readonly Type[];
  readonly resultTypes: readonly Type[];
  /** The arguments of all the blocks of its regions. */
  readonly argumentTypes: readonly Type[];
  readonly attributes: Operation["attributes"];
  /** What is between the braces of each region. */
  readonly bodies: readonly Span[];
  /** For a type from the fields above. One span may serve several values, and an inferred type has none. */
  spanOf(type: Type | undefined): Span | undefined;
  /** Undefined for an attribute that is not in a dictionary. */
  entry(name: string): EntrySpans | undefined;
}

/** An op of up to this many characters is read again each time, which keeps no memory. */
const SHORT_OP = 2000;

/** The last written op of each block, by the start of its first. */
function lastOpsOf(op: Operation): Map<number, Operation> {
  const lastOps = new Map<number, Operation>();
  for (const { ops } of op.regions.flatMap(({ blocks }) => blocks)) {
    const last = ops.findLast((each) => !isImplied(each));
    if (ops[0] && last) lastOps.set(ops[0].start, last);
  }
  return lastOps;
}

/** Gives the layout of any op of one module. Use it only while the grammar is not reading another. */
export class Layouts {
  private readonly ofLongOp = memoize((op: Operation) => this.read(op));
  private last: { readonly op: Operation; readonly layout: OpLayout } | undefined;

  /** `parsed` is the state that reading the whole module left. */
  constructor(
    private readonly grammar: OperationGrammar,
    private readonly parsed: ModuleState,
    private readonly dialects: Dialects,
  ) {}

  get text(): string {
    return this.parsed.source.text;
  }

  of(op: Operation): OpLayout {
    if (op.end - op.start > SHORT_OP) return this.ofLongOp(op);
    if (this.last?.op !== op) this.last = { op, layout: this.read(op) };
    return this.last.layout;
  }

  /** The alias of a type, if one is defined before the offset. */
  aliasOf(type: Type, offset: number): string | undefined {
    return this.parsed.aliases.nameOf(type, offset);
  }

  /** The tokens of a stretch of text. */
  *tokensIn({ start, end }: Span): Generator<t.Token> {
    const scanner = new Scanner(this.text, start, end);
    for (let token = scanner.next(); token.tokenType !== t.End; token = scanner.next()) yield token;
  }

  /** The tokens of an op from its name on, without those in its regions. */
  *ownTokens(op: Operation): Generator<t.Token> {
    let start = op.nameStart;
    const bodies = op.regions.length === 0 && op.status === "read" ? [] : this.of(op).bodies;
    for (const body of [...bodies, { start: op.end, end: op.end }]) {
      yield* this.tokensIn({ start, end: body.start });
      start = body.end;
    }
  }

  /** Reads an op as if the types that start at these offsets were those given. */
  read(op: Operation, substitutes?: ReadonlyMap<number, Type>): OpLayout {
    const recorder = new Recorder(substitutes);
    const bodies: Span[] = [];
    const again = isImplied(op) || !op.parent ? undefined : this.parseAgain(op, recorder, bodies);
    const { uses = [], types = [] } = (again && recorder.operands.get(again)) ?? {};
    const blocks = again?.regions.flatMap((region) => region.blocks) ?? [];
    return {
      isRead: again !== undefined,
      operands: uses.map(({ start, end }) => ({ start, end })),
      operandTypes: uses.map((_, index) => types[index] ?? unknownType),
      resultTypes: typesOf(again?.results ?? []),
      argumentTypes: blocks.flatMap(({ args }) => typesOf(args)),
      attributes: again?.attributes ?? new Map(),
      bodies,
      spanOf: (type) => type && recorder.types.get(type),
      entry(name) {
        const attribute = again?.attributes.get(name);
        return attribute && recorder.entries.get(attribute);
      },
    };
  }

  private parseAgain(op: Operation, recorder: Recorder, bodies: Span[]): Operation | undefined {
    const { grammar, parsed } = this;
    grammar.scanner = new Scanner(this.text, op.start, op.end);
    grammar.state = new ModuleState(parsed.source, grammar.scanner, new KnownSignatures(), parsed.aliases, recorder);
    const statements = new Statements(grammar, this.dialects);
    // What a name without a dialect means depends on the op around it.
    grammar.state.tree.root.name = parentOp(op)?.name ?? "";
    let lastOps: Map<number, Operation> | undefined;
    grammar.readStatements = () => {
      const start = grammar.consumedEnd;
      lastOps ??= lastOpsOf(op);
      statements.skipRegionBody(lastOps);
      bodies.push({ start, end: grammar.next.startOffset });
    };
    grammar.seek(op.start);
    statements.readOperation();
    const { ops, findings } = grammar.state.tree;
    const [again] = ops;
    // An op that uses one value as two types is still read whole.
    const isSound = again?.status === "read" || findings.every(({ finding }) => finding.rule === "ir/use-type");
    return again?.name === op.name && again.status !== "unread" && isSound ? again : undefined;
  }
}
