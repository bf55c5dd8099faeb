import { unknownType } from "../../ast/make-type.ts";
import type { Block, Operation, Region, Value } from "../../ast/operation.ts";
import type { Type } from "../../ast/types.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { ParserFinding, ParserRuleId } from "../faults.ts";
import type { Recorder } from "../layout/recorder.ts";
import { LIMITS, limitFault } from "../limits.ts";
import type { Argument, ImpliedOp } from "../op-reader.ts";
import { spanOf, type Token } from "../scan/tokens.ts";
import type { ValueName } from "../scan/value-name.ts";
import { appended } from "./draft.ts";
import { NOTHING, newOp, type OpenOp, unnamedResults } from "./new-op.ts";
import { type OpenBlock, RegionBuilder } from "./region.ts";
import { type ResultGroup, resultCountOf, resultNamesOf } from "./result-groups.ts";
import { ValueScopes } from "./values.ts";
import type { WrapperOp } from "./wrapper-ops.ts";

export interface OpFinding {
  readonly finding: ParserFinding;
  readonly op: Operation;
  /** The finding is that the op's own name is a slip. */
  readonly isOfName?: true;
}

/** Inside an op whose syntax is unknown, these findings may come from our wrong guess at its syntax or its scopes. */
const DOUBTFUL_WHEN_GUESSING = new Set<ParserRuleId>(["syntax/invalid", "syntax/alias", "ir/block-label"]);

/** Checks the bounds first, because V8 deoptimizes code that reads past the end of an array. */
const typeAt = (types: readonly Type[], at: number, rest: Type): Type =>
  at < types.length ? (types[at] as Type) : rest;

/** Builds the tree of one module as the grammar reads it, and collects the findings made on the way. */
export class TreeBuilder {
  readonly root: OpenOp;
  readonly ops: Operation[] = [];
  readonly findings: OpFinding[] = [];
  readonly branching = new Set<Operation>();
  readonly report = (finding: ParserFinding, op: OpenOp = this.op): void => {
    if (this.values.isGuessing && DOUBTFUL_WHEN_GUESSING.has(finding.rule)) {
      this.markUnread(op);
      return;
    }
    op.status = "faulty";
    this.findings.push({ finding, op });
  };
  /** Reports something that leaves the op fit to be checked. */
  readonly mention = (finding: ParserFinding, op: OpenOp = this.op): void => {
    this.lastMentioned = op;
    this.findings.push({ finding, op });
  };
  readonly values = new ValueScopes(this.report, this.mention);
  /** The op and the region being read. */
  op: OpenOp;
  region: RegionBuilder;
  lastClosedRegion: RegionBuilder;
  regionDepth = 0;
  hasUnreadOps = false;
  private lastMentioned: OpenOp | undefined;

  constructor(
    start: number,
    end: number,
    private readonly recorder?: Recorder,
  ) {
    this.root = newOp("builtin.module", undefined, start, start);
    this.root.end = end;
    this.op = this.root;
    this.region = this.addRegion();
    this.lastClosedRegion = this.region;
  }

  markUnread(op: OpenOp): void {
    op.status = "unread";
    this.hasUnreadOps = true;
  }

  /** Whether the op just read has no finding, so that a repeat of its text need not be read again. */
  isFlawless(op: Operation): boolean {
    return op.status === "read" && op !== this.lastMentioned;
  }

  /** Starts an op in the current block. The caller fills in its name once that is read. */
  openOp(start: number): OpenOp {
    const { block } = this.region;
    this.op = newOp("", block, start, start);
    block.ops = appended(block.ops, this.op);
    this.ops.push(this.op);
    return this.op;
  }

  openWrapper(wrapper: WrapperOp): void {
    const { block } = this.region;
    this.op = wrapper;
    block.ops = appended(block.ops, wrapper);
    this.ops.push(wrapper, wrapper.wrapped);
  }

  /** `rest` is the type of the operands that `types` leaves out. */
  setOperands(op: OpenOp, uses: readonly ValueName[], types: readonly Type[], rest: Type = unknownType): void {
    if (uses.length === 0) return;
    this.recorder?.operands.set(op, { uses, types });
    const operands = new Array<Value>(uses.length);
    for (let at = 0; at < uses.length; at++) {
      operands[at] = this.values.use(uses[at] as ValueName, typeAt(types, at, rest), op);
    }
    op.operands = operands;
  }

  /** One result for each name. */
  setNamedResults(op: OpenOp, names: readonly ValueName[], types: readonly Type[], rest: Type = unknownType): void {
    if (names.length === 0) return;
    const results = new Array<Value>(names.length);
    for (let at = 0; at < names.length; at++) {
      results[at] = this.values.define(names[at] as ValueName, typeAt(types, at, rest), op, at);
    }
    op.results = results;
  }

  /** Makes one result for each type, even where the text gives them no names. */
  setResults(op: OpenOp, groups: readonly ResultGroup[], types: readonly Type[]): void {
    const named = resultCountOf(groups);
    if (named === 0) {
      if (types.length > 0) op.results = unnamedResults(op, types);
    } else if (named === types.length) this.setNamedResults(op, resultNamesOf(groups), types);
    else {
      const message = `${op.name} has ${counted(types.length, "result")}, but ${named} ${named === 1 ? "is" : "are"} named`;
      this.report({ rule: "ir/signature-count", span: { start: op.start, end: op.nameStart }, message }, op);
      this.setUnknownResults(op, groups);
    }
  }

  setUnknownResults(op: OpenOp, groups: readonly ResultGroup[]): void {
    for (const { written } of groups) this.values.skippedNames.add(written.name);
    if (resultCountOf(groups) <= LIMITS.unconfirmedResults) this.setNamedResults(op, resultNamesOf(groups), NOTHING);
  }

  /** Reads a region of the current op with `read`, in a scope of its own. */
  inRegion(brace: Token, args: readonly Argument[], read: () => void): Region {
    const isFunction = this.op.name === "func.func";
    this.values.open();
    try {
      return this.inUnscopedRegion(brace, () => {
        if (args.length > 0) this.setArguments(this.region.block, args);
        if (isFunction) this.values.isolated(read);
        else read();
      });
    } finally {
      this.values.close();
    }
  }

  /** Reads a region that cannot define a named value, and so needs no scope. */
  inUnscopedRegion(first: Token, read: () => void): Region {
    if (this.regionDepth >= LIMITS.regionDepth) {
      throw limitFault(spanOf(first), `regions are nested more than ${LIMITS.regionDepth} deep`);
    }
    const { op, region: outer } = this;
    const inner = this.addRegion(first.startOffset);
    this.region = inner;
    this.regionDepth++;
    try {
      read();
      inner.reportUndefinedLabels();
      return inner.region;
    } finally {
      this.regionDepth--;
      this.lastClosedRegion = inner;
      this.region = outer;
      this.op = op;
    }
  }

  /** The block of the region being read that a branch names. */
  successor(label: Token): Block {
    this.branching.add(this.region.region.parent);
    return this.region.successor(label);
  }

  setArguments(block: OpenBlock, args: readonly Argument[]): void {
    block.args = args.map(({ use, type, location }, index) => {
      const value = this.values.define(use, type, block, index);
      return location ? Object.assign(value, { location }) : value;
    });
  }

  /** Starts a region of the current op, and leaves the region being read as it is. */
  addRegion(start = this.op.start): RegionBuilder {
    const builder = new RegionBuilder(this.op, start, this.report);
    this.op.regions = appended(this.op.regions as Region[], builder.region);
    return builder;
  }

  addImpliedOp(block: OpenBlock, name: string, operands: readonly Value[], end: number): OpenOp {
    const owner = block.parent.parent;
    const op = newOp(name, block, owner.start, owner.nameStart);
    op.operands = operands;
    op.end = end;
    block.ops = appended(block.ops, op);
    this.ops.push(op);
    return op;
  }

  /** Gives an implied op the one empty block that its definition asks for. */
  addEmptyBody(op: OpenOp): void {
    op.regions = [new RegionBuilder(op, op.start, this.report).block.parent];
  }

  addImpliedRegion(argTypes: readonly Type[], ops: readonly ImpliedOp[], end: number): Region {
    const { block, region } = this.addRegion();
    block.args = argTypes.map((type, index) => ({ name: "", type, owner: block, index, offset: this.op.nameStart }));
    const values = [...block.args];
    for (const { name, operands, resultTypes, attributes } of ops) {
      const used = operands.flatMap((index) => values[index] ?? []);
      const op = this.addImpliedOp(block, name, used, end);
      if (attributes) op.attributes = attributes;
      this.setResults(op, NOTHING, resultTypes);
      values.push(...op.results);
    }
    return region;
  }
}
