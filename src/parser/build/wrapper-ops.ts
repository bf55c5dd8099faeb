// Each line of a graph dump is three ops: an island, the op that it wraps, and a terminator that is only implied.
// Few rules look at the region around the wrapped op, so it is built with its terminator when it is first asked for.
import type { Attributes } from "../../ast/attributes.ts";
import type { Location } from "../../ast/location.ts";
import { typesOf } from "../../ast/navigation.ts";
import type { Block, Operation, Region, Value } from "../../ast/operation.ts";
import type { Type } from "../../ast/types.ts";
import type { Draft } from "./draft.ts";
import { NO_ATTRIBUTES, NOTHING, newOp, unnamedResults } from "./new-op.ts";

/** A kind of op that runs a region after its control inputs, and gives the region's values and a control token. */
export interface Wrapper {
  readonly name: string;
  /** The word of the one-line form, such as `wraps`, which replaces the braces and the terminator. */
  readonly keyword: string;
  readonly terminator: string;
  readonly control: Type;
}

export class WrapperOp implements Operation {
  operands: readonly Value[] = NOTHING;
  results: readonly Value[] = NOTHING;
  status: Operation["status"] = "read";
  readonly wrapped: WrappedOp;
  private body: readonly Region[] | undefined;

  constructor(
    private readonly wrapper: Wrapper,
    readonly parent: Block,
    readonly start: number,
    readonly nameStart: number,
    wrappedStart: number,
    readonly end: number,
  ) {
    this.wrapped = new WrappedOp(this, wrappedStart);
  }

  get kind(): "operation" {
    return "operation";
  }

  get name(): string {
    return this.wrapper.name;
  }

  get attributes(): Attributes {
    return NO_ATTRIBUTES;
  }

  get successors(): readonly Block[] {
    return NOTHING;
  }

  get location(): undefined {
    return undefined;
  }

  get regions(): readonly Region[] {
    this.body ??= [this.buildRegion()];
    return this.body;
  }

  private buildRegion(): Region {
    const region: Draft<Region> = { blocks: NOTHING, parent: this };
    const block: Draft<Block> = { kind: "block", label: undefined, args: NOTHING, ops: NOTHING, parent: region };
    const terminator = newOp(this.wrapper.terminator, block, this.start, this.nameStart);
    terminator.operands = this.wrapped.results;
    terminator.end = this.end;
    region.blocks = [block];
    block.ops = [this.wrapped, terminator];
    return region;
  }
}

class WrappedOp implements Operation {
  name = "";
  operands: readonly Value[] = NOTHING;
  attributes = NO_ATTRIBUTES;
  location: Location | undefined;
  status: Operation["status"] = "read";
  private values: readonly Value[] | undefined;

  constructor(
    readonly wrappedBy: Operation,
    readonly start: number,
  ) {}

  get kind(): "operation" {
    return "operation";
  }

  get results(): readonly Value[] {
    this.values ??= unnamedResults(this, typesOf(this.wrappedBy.results.slice(0, -1)));
    return this.values;
  }

  get regions(): readonly Region[] {
    return NOTHING;
  }

  get successors(): readonly Block[] {
    return NOTHING;
  }

  get parent(): Block | undefined {
    return this.wrappedBy.regions[0]?.blocks[0];
  }

  get nameStart(): number {
    return this.start;
  }

  get end(): number {
    return this.wrappedBy.end;
  }
}
