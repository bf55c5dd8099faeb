import { counted } from "../diagnostics/wording.ts";
import type { OpenOp } from "./build/new-op.ts";
import type { ResultGroup } from "./build/result-groups.ts";
import { ParseFault, syntaxFault } from "./faults.ts";
import type { OperationGrammar } from "./grammar/operation-grammar.ts";
import { LIMITS, limitFinding } from "./limits.ts";
import { OpSkipper } from "./scan/skip-op.ts";
import * as t from "./scan/tokens.ts";
import { symbolText } from "./scan/unquote.ts";
import { valueName } from "./scan/value-name.ts";

const SYMBOL_AFTER_NAME = /[\w.]+(?:[ \t]+\w+){0,4}[ \t]+@(?:"[^"\n]*"|[\w$.]+)/y;

/**
 * Where an unread op ends is a guess.
 * A statement that follows one and names no result may really be the rest of it.
 */
function mayContinueUnreadOp(op: OpenOp): boolean {
  return op.start === op.nameStart && op.regions.length === 0 && op.parent?.ops.at(-2)?.status === "unread";
}

/** Gets past what cannot be read, so that one mistake gives one finding and the next op is read as usual. */
export class Recovery {
  /** Where the last whole statement or region ended: skipping never goes back before it. */
  settled = 0;
  /** Skipping has reached the end of the text, so every op still open will fail there too. */
  private exhausted = false;
  private reported = 0;

  constructor(private readonly grammar: OperationGrammar) {}

  /** Reports a fault, and marks the op with it. Gives whether the op's text is damaged, rather than just unknown. */
  record(fault: unknown, op: OpenOp): boolean {
    if (!(fault instanceof ParseFault)) throw fault;
    const { tree, aliases } = this.grammar.state;
    aliases.depth = 0;
    if (!fault.finding || (fault.finding.rule === "syntax/invalid" && mayContinueUnreadOp(op))) tree.markUnread(op);
    else if (this.exhausted) op.status = "faulty";
    else if (this.reported < LIMITS.syntaxErrors) tree.report(fault.finding, op);
    else {
      const what = `this module has more than ${counted(LIMITS.syntaxErrors, "syntax error")}`;
      tree.report(limitFinding(fault.finding.span, what, "the rest of it"), op);
    }
    if (op.status === "faulty") this.reported++;
    return op.status === "faulty" && fault.finding?.rule !== "syntax/limit";
  }

  /** Skips an extra `}`. After an earlier syntax error it is not reported, since that error has probably caused it. */
  skipStrayBrace(): void {
    const { grammar } = this;
    const fault = syntaxFault(t.spanOf(grammar.next), "this '}' closes no region", "remove it");
    if (this.reported === 0) this.record(fault, grammar.state.tree.root);
    this.skipText(t.endOf(grammar.next));
  }

  /** Passes over a statement that is no op, from an offset inside it. */
  skipText(from: number): void {
    const { grammar } = this;
    const skipper = new OpSkipper(grammar.scanner, from, grammar.state.tree.region.start, true);
    this.resumeAt(skipper.advance(from, true).offset);
    this.noteNames(skipper);
  }

  /** Passes over the rest of an op. Its results get the unknown type, and the ops in its regions are read. */
  skipOp(op: OpenOp, groups: readonly ResultGroup[], damaged: boolean): void {
    const { grammar } = this;
    const { tree } = grammar.state;
    const skipper = new OpSkipper(grammar.scanner, op.start, tree.region.start, damaged);
    const readsRegions = tree.regionDepth < LIMITS.regionDepth;
    let stop = skipper.advance(Math.max(op.start, this.settled), readsRegions);
    // Skipping may have begun after a region, and so behind the names of the arguments.
    const names = new Set(stop.atRegion && this.settled > op.start ? this.namesBeforeRegions(op) : []);
    let known = 0;
    while (stop.atRegion) {
      this.noteNames(skipper);
      for (const name of skipper.names.slice(known)) names.add(name);
      known = skipper.names.length;
      stop = skipper.advance(this.readGuessedRegion(op, stop.offset, names), readsRegions);
    }
    this.resumeAt(Math.max(stop.offset, op.start + 1));
    this.noteNames(skipper);
    op.operands = skipper.names.flatMap((name) => tree.values.find(valueName(name, op.start, op.start)) ?? []);
    this.guessSymbolName(op);
    tree.setUnknownResults(op, groups);
  }

  private namesBeforeRegions(op: OpenOp): string[] {
    const skipper = new OpSkipper(this.grammar.scanner, op.start, op.start, false);
    skipper.advance(op.start, true);
    return skipper.names;
  }

  /** Gives the offset after the region. */
  private readGuessedRegion(op: OpenOp, brace: number, names: ReadonlySet<string>): number {
    const { grammar } = this;
    const { values } = grammar.state.tree;
    const { status } = op;
    values.guessed.push({ start: brace, names });
    grammar.seek(brace);
    try {
      grammar.region();
    } catch (fault) {
      this.record(fault, op);
    }
    values.guessed.pop();
    op.status = status;
    return Math.max(grammar.consumedEnd, brace + 1);
  }

  private resumeAt(offset: number): void {
    const { grammar } = this;
    this.settled = this.reported > LIMITS.syntaxErrors ? grammar.scanner.end : offset;
    grammar.seek(this.settled);
    this.exhausted ||= this.reported > 0 && grammar.next.tokenType === t.End;
  }

  private noteNames({ names }: OpSkipper): void {
    for (const name of names) this.grammar.state.tree.values.skippedNames.add(name);
  }

  /** Records the `@name` of a skipped op, so that references to it are not reported as undefined. */
  private guessSymbolName(op: OpenOp): void {
    const header = this.grammar.scanner.match(SYMBOL_AFTER_NAME, op.nameStart);
    if (header === "") return;
    op.attributes = new Map([["sym_name", { kind: "string", value: symbolText(header.slice(header.indexOf("@"))) }]]);
  }
}
