import type { Operation } from "../ast/operation.ts";
import type { Type } from "../ast/types.ts";
import { cached } from "../collections/memoize.ts";
import type { Dialects } from "../dialects/dialects.ts";
import { DialectBodies } from "./bodies/dialect-bodies.ts";
import { NO_ATTRIBUTES, NOTHING, type OpenOp } from "./build/new-op.ts";
import type { ResultGroup } from "./build/result-groups.ts";
import { findSyntax } from "./custom/find-syntax.ts";
import { CustomReader, type ReaderHost } from "./custom-reader.ts";
import { excerpt, syntaxFault } from "./faults.ts";
import type { OperationGrammar } from "./grammar/operation-grammar.ts";
import { bareOpSlips, customOpName, genericOpName, isOldStatement } from "./op-names.ts";
import type { Argument, CustomSyntax, OpParts } from "./op-reader.ts";
import { Recovery } from "./recovery.ts";
import * as t from "./scan/tokens.ts";
import { unquote } from "./scan/unquote.ts";
import { readScalarArguments } from "./shortcuts/block-headers.ts";
import { readPlainResults, readPrintedLocation, readRepeatedOp } from "./shortcuts/op-parts.ts";
import { PrintedLine } from "./shortcuts/printed-line.ts";
import { readPrintedLocations } from "./shortcuts/printed-locations.ts";
import { PrintedOps } from "./shortcuts/printed-ops.ts";
import { readAlias, skipMetadata } from "./top-level.ts";

/** Drives the grammar through one module, a statement at a time, so that a fault in one never ends the next. */
export class Statements implements ReaderHost {
  private readonly recovery: Recovery;
  private readonly line: PrintedLine;
  private readonly printedOps: PrintedOps;
  /** Op names by their quoted text. All ops of one name share one string, which makes look-ups by name fast. */
  readonly genericNames = new Map<string, string>();
  private readonly customForm = cached((name) => ({ name, syntax: findSyntax(name, this.dialects) }));

  constructor(
    readonly grammar: OperationGrammar,
    readonly dialects: Dialects,
  ) {
    this.recovery = new Recovery(grammar);
    this.line = new PrintedLine(grammar.scanner, grammar.state);
    this.printedOps = new PrintedOps(grammar, this.line, this.genericNames);
    grammar.bodies = new DialectBodies(this);
    grammar.readStatements = () => this.readRegionBody();
  }

  readTopLevel(): void {
    const { grammar } = this;
    for (let type = grammar.next.tokenType; type !== t.End; type = grammar.next.tokenType) {
      if (type === t.HashName && readPrintedLocations(grammar)) continue;
      if (type === t.HashName || type === t.BangName) readAlias(grammar, this.recovery);
      else if (type === t.MetadataStart) skipMetadata(grammar, this.recovery);
      else if (type === t.RBrace) this.recovery.skipStrayBrace();
      else this.readOperation();
    }
  }

  private readRegionBody(): void {
    const { grammar } = this;
    this.recovery.settled = grammar.consumedEnd;
    for (let type = grammar.next.tokenType; type !== t.RBrace; type = grammar.next.tokenType) {
      if (type === t.End) throw grammar.expected("'}' to close the region");
      if (type === t.BlockName) this.readBlockHeader();
      else if (this.printedOps.read()) this.recovery.settled = grammar.consumedEnd;
      else this.readOperation();
    }
    this.recovery.settled = t.endOf(grammar.next);
  }

  /** Reads only the headers of a region's blocks. `lastOps` has the last op of each block, by the start of its first. */
  skipRegionBody(lastOps: ReadonlyMap<number, Operation>): void {
    const { grammar } = this;
    for (let { next } = grammar; next.tokenType !== t.RBrace; { next } = grammar) {
      const last = lastOps.get(next.startOffset);
      if (next.tokenType === t.BlockName) this.readBlockHeader();
      else if (last && last.end > next.startOffset) {
        // The syntax around a region may look at its terminator.
        grammar.state.tree.region.block.ops = [last];
        grammar.seek(last.end);
      } else throw grammar.expected("'}' to close the region");
    }
    this.recovery.settled = t.endOf(grammar.next);
  }

  readWrappedOp(): Operation {
    const { grammar } = this;
    const { tree } = grammar.state;
    const op = tree.openOp(grammar.next.startOffset);
    // On a syntax error this op is marked as faulty, and the op around it reports the error.
    try {
      this.readRest(op, []);
    } catch (fault) {
      op.status = "faulty";
      throw fault;
    }
    op.end = grammar.consumedEnd;
    return op;
  }

  readOperation(): void {
    const { grammar, recovery } = this;
    const { tree } = grammar.state;
    const outer = tree.op;
    const op = tree.openOp(grammar.next.startOffset);
    const groups: ResultGroup[] = [];
    try {
      if (grammar.next.tokenType === t.ValueName && !readPlainResults(grammar, this.line, groups))
        grammar.resultNames(groups);
      op.nameStart = grammar.next.startOffset;
      if (!this.readRest(op, groups)) recovery.skipOp(op, groups, false);
    } catch (fault) {
      tree.op = op;
      recovery.skipOp(op, groups, recovery.record(fault, op));
    }
    op.end = grammar.consumedEnd;
    recovery.settled = op.end;
    tree.op = outer;
  }

  /** Reads an op from its name on. False where its syntax is not known. */
  private readRest(op: OpenOp, groups: readonly ResultGroup[]): boolean {
    const { grammar } = this;
    const resultTypes = grammar.next.tokenType === t.StringLiteral ? this.readGeneric(op) : this.readCustom(op, groups);
    if (!resultTypes) {
      grammar.state.tree.markUnread(op);
      return false;
    }
    if (grammar.next.tokenType === t.Loc && !readPrintedLocation(grammar, this.line, op))
      op.location = grammar.location();
    grammar.state.tree.setResults(op, groups, resultTypes);
    return true;
  }

  private readGeneric(op: OpenOp): readonly Type[] {
    const { grammar } = this;
    const token = grammar.next;
    op.name = this.genericNames.get(token.image) ?? "";
    if (op.name === "") {
      op.name = genericOpName(unquote(token.image));
      if (op.name === "") throw syntaxFault(t.spanOf(token), "the name of an op cannot be empty");
      this.genericNames.set(token.image, op.name);
    }
    const resultTypes = readRepeatedOp(grammar, this.line, op, t.endOf(token));
    if (resultTypes) return resultTypes;
    grammar.consumeToken();
    return grammar.genericOp(op);
  }

  private readCustom(op: OpenOp, groups: readonly ResultGroup[]): readonly Type[] | undefined {
    const { grammar } = this;
    const { tree } = grammar.state;
    if (!grammar.next.tokenType.CATEGORIES?.includes(t.Word)) throw grammar.expected("an op", groups.length === 0);
    const token = grammar.consumeToken();
    if (grammar.scanner.text.startsWith('"(', t.endOf(token))) {
      throw syntaxFault(t.spanOf(token), `${excerpt(token.image)} lacks its opening quote`);
    }
    const symbolFollows = grammar.next.tokenType === t.SymbolName;
    const { name, syntax } = this.customForm(customOpName(token.image, symbolFollows, tree.region.region.parent.name));
    // Inside an unread op, a name without a prefix is in a dialect that we do not know.
    const foreign = tree.values.isGuessing && !token.image.includes(".");
    op.name = foreign ? token.image : name;
    if (foreign || !syntax) {
      const mayBeOld = (groups.length > 0 && token.tokenType !== t.Elements) || isOldStatement(name);
      if (foreign || name.includes(".") || mayBeOld) return undefined;
      const [meant] = bareOpSlips(name);
      const help = meant ? `did you mean ${meant}?` : "write the op with its dialect, such as func.return";
      throw syntaxFault(t.spanOf(token), `expected an op, but found '${excerpt(name)}'`, help);
    }
    const parts = this.readParts(syntax, new CustomReader(this, token, op, groups), op);
    op.attributes = parts.attributes.size > 0 ? parts.attributes : NO_ATTRIBUTES;
    if (parts.regions.length !== 1 || op.regions.length !== 1)
      op.regions = parts.regions.length > 0 ? parts.regions : NOTHING;
    if (parts.successors.length > 0) op.successors = parts.successors;
    tree.setOperands(op, parts.operands, parts.operandTypes);
    return parts.resultTypes;
  }

  private readParts(syntax: CustomSyntax, reader: CustomReader, op: OpenOp): OpParts {
    const { grammar } = this;
    const { lines, tree } = grammar.state;
    const line = lines.lineAt(grammar.consumedEnd, reader.writtenName, reader.resultCount);
    const known = line && lines.find(line);
    if (known) {
      grammar.seek(line.end);
      return known;
    }
    const parts: OpParts = {
      operands: [],
      operandTypes: [],
      resultTypes: [],
      attributes: new Map(),
      regions: [],
      successors: [],
    };
    syntax(reader, parts);
    if (parts.regions.length > 0) lines.passOver(reader.writtenName);
    else if (tree.isFlawless(op) && grammar.consumedEnd === line?.end) lines.remember(line, parts);
    return parts;
  }

  private readBlockHeader(): void {
    const { grammar } = this;
    const { tree } = grammar.state;
    const label = grammar.next;
    const [entry] = tree.region.region.blocks;
    if (entry && entry.label === undefined && entry.ops.length === 0) {
      const message = "the entry block cannot have a label, since the op has already named its arguments";
      tree.report({ rule: "ir/block-label", span: t.spanOf(label), message, help: `remove ${label.image}` });
    }
    const block = tree.region.startBlock(label);
    const scalars = readScalarArguments(grammar, t.endOf(label));
    const args: Argument[] = scalars ?? [];
    try {
      if (!scalars) grammar.blockHeader(args);
    } catch (fault) {
      this.recovery.record(fault, tree.op);
      this.recovery.skipText(t.endOf(label));
    }
    tree.setArguments(block, args);
    this.recovery.settled = grammar.consumedEnd;
  }
}
