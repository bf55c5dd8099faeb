import type { Location } from "../../ast/location.ts";
import { NOTHING, type OpenOp } from "../build/new-op.ts";
import { type Wrapper, WrapperOp } from "../build/wrapper-ops.ts";
import { ISLAND } from "../custom/tf-executor.ts";
import { CONTROL_NODE } from "../custom/tfl.ts";
import type { OperationGrammar } from "../grammar/operation-grammar.ts";
import { LIMITS } from "../limits.ts";
import type { ValueName } from "../scan/value-name.ts";
import type { PrintedLine } from "./printed-line.ts";
import type { GenericTail } from "./tail-cache.ts";

const WRAPPERS = [ISLAND, CONTROL_NODE];

/** A generic op, from its name to the end of its location. */
interface Generic {
  readonly name: string;
  readonly operands: readonly ValueName[];
  readonly tail: GenericTail;
  readonly location: Location | undefined;
}

/**
 * Nearly every line of a TensorFlow dump is a generic op, bare or in a wrapper, that is in the printer's own spacing
 * and ends as an earlier one did. This reads such lines without tokens, and leaves any other untouched for the grammar.
 */
export class PrintedOps {
  /** `opNames` has the names that the grammar has read, by their quoted text. */
  constructor(
    private readonly grammar: OperationGrammar,
    private readonly line: PrintedLine,
    private readonly opNames: ReadonlyMap<string, string>,
  ) {}

  /** Reads as many ops as it can. Returns false if it read none. */
  read(): boolean {
    const { grammar, line } = this;
    const { tree } = grammar.state;
    const outer = tree.op;
    let end = 0;
    for (let start = grammar.next.startOffset; this.readLine(start); start = grammar.scanner.skipBlanks(end)) {
      end = line.at;
    }
    tree.op = outer;
    if (end > 0) grammar.seek(end);
    return end > 0;
  }

  private readLine(start: number): boolean {
    const { line } = this;
    const results = line.resultsAt(start);
    if (!results) return false;
    if (line.atQuote()) return this.readBare(start, results);
    for (const wrapper of WRAPPERS) if (line.accept(wrapper.name)) return this.readWrapper(wrapper, start, results);
    return false;
  }

  private readBare(start: number, results: readonly ValueName[]): boolean {
    const { tree } = this.grammar.state;
    const nameStart = this.line.at;
    const generic = this.generic(results.length);
    if (!generic) return false;
    const op = tree.openOp(start);
    op.nameStart = nameStart;
    op.end = this.line.at;
    this.fill(op, generic);
    tree.setNamedResults(op, results, generic.tail.signature.results);
    return true;
  }

  private readWrapper(wrapper: Wrapper, start: number, results: readonly ValueName[]): boolean {
    const { line } = this;
    const { tree } = this.grammar.state;
    const nameStart = line.at - wrapper.name.length;
    const controls = line.operands() ?? NOTHING;
    if (!line.acceptWord(wrapper.keyword) || tree.regionDepth >= LIMITS.regionDepth) return false;
    const wrappedStart = line.at;
    const generic = this.generic(results.length - 1);
    if (!generic) return false;
    const op = new WrapperOp(wrapper, tree.region.block, start, nameStart, wrappedStart, line.at);
    tree.openWrapper(op);
    this.fill(op.wrapped, generic);
    tree.setOperands(op, controls, NOTHING, wrapper.control);
    tree.setNamedResults(op, results, generic.tail.signature.results, wrapper.control);
    return true;
  }

  private generic(resultCount: number): Generic | undefined {
    const { line } = this;
    const name = this.opNames.get(line.quoted());
    const operands = name === undefined ? undefined : line.operands();
    const tail = operands && line.tail(operands.length);
    if (name === undefined || !operands || tail?.signature.results.length !== resultCount) return undefined;
    const location = line.location();
    return line.atEndOfOp() ? { name, operands, tail, location } : undefined;
  }

  private fill(op: OpenOp, { name, operands, tail, location }: Generic): void {
    op.name = name;
    op.attributes = tail.attributes;
    op.location = location;
    this.grammar.state.tree.setOperands(op, operands, tail.signature.inputs);
  }
}
