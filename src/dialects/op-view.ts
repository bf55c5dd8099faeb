import type { Attribute, Attributes, DialectAttribute } from "../ast/attributes.ts";
import { denseArray, unknownAttribute } from "../ast/make-attribute.ts";
import { entryBlock, terminatorOf } from "../ast/navigation.ts";
import type { Module, Operation, OpSignature } from "../ast/operation.ts";
import { memoize } from "../collections/memoize.ts";
import { type BoundSlots, boundSlots, describeValue, positionsNamed, type Side, slotsOf, valuesOf } from "./bind.ts";
import { directConstant } from "./constant-ops.ts";
import type { Dialects } from "./dialects.ts";
import { readDimensionNumbers } from "./dimension-numbers.ts";
import { Part } from "./part.ts";
import type { OpFacts } from "./table.ts";

/** How far a check has looked: at the op's own signature, at its constant operands too, or at anything else. */
export type Reach = "signature" | "constants" | "graph";

/** The values that enter the first block of a region, and those that its terminator returns. */
export interface RegionView {
  /** As a message calls it, such as "region `body`". */
  readonly name: string;
  /** Undefined for a region without a block. */
  readonly args: readonly Part[] | undefined;
  /** The last op of the block. It and `returned` are undefined where that op is missing or could not be read. */
  readonly terminator: Operation | undefined;
  readonly returned: readonly Part[] | undefined;
}

const NO_PARTS: readonly Part[] = [];

const dimensionNumbersIn = memoize((attribute: DialectAttribute) => readDimensionNumbers(attribute));
const dimensionNumbersName = memoize(
  ({ attributes }: OpFacts) => attributes.find(({ name }) => name.endsWith("dimension_numbers"))?.name,
);

/** For each slot, whether it is an operand or a result, and its index if no variadic slot makes that vary. */
const slotPlaces = memoize((facts: OpFacts) => {
  const places = new Map<string, { side: Side; index: number | undefined }>();
  for (const side of ["result", "operand"] as const) {
    const slots = slotsOf(facts, side);
    const isFixed = slots.every(({ arity }) => !arity);
    for (const [index, { name }] of slots.entries()) places.set(name, { side, index: isFixed ? index : undefined });
  }
  return places;
});

/**
 * The one way to read an op: its operands, results, attributes and regions, by their names in its definition.
 * The view notes how far its reader has looked, which tells the engine what it may reuse for the next op.
 */
export class OpView implements OpSignature {
  /** The engine reads this after each check. */
  reach: Reach = "signature";
  private operandParts: readonly Part[] | undefined;
  private resultParts: readonly Part[] | undefined;
  private fits: boolean | undefined;
  private namedParts: Map<string, readonly Part[]> | undefined;
  private slots: Partial<Record<Side, BoundSlots | undefined>> | undefined;
  private remembered: Map<unknown, { readonly result: unknown; readonly reach: Reach }> | undefined;

  constructor(
    private readonly op: Operation,
    private readonly ownModule: Module,
    readonly dialects: Dialects,
  ) {}

  get name(): string {
    return this.op.name;
  }

  /** Its definition. Undefined where no table has the op. */
  get facts(): OpFacts | undefined {
    return this.dialects.op(this.op.name);
  }

  get attributes(): Attributes {
    return this.op.attributes;
  }

  get operands(): readonly Part[] {
    this.operandParts ??= this.op.operands.map((value, index) => new Part(this, { role: "operand", index }, value));
    return this.operandParts;
  }

  get results(): readonly Part[] {
    this.resultParts ??= this.op.results.map((value, index) => new Part(this, { role: "result", index }, value));
    return this.resultParts;
  }

  get regionCount(): number {
    return this.op.wrapped ? 1 : this.op.regions.length;
  }

  get successorCount(): number {
    return this.op.successors.length;
  }

  /** Whether a table has the op, and its operands and results can be shared out among the slots there. */
  get fitsDefinition(): boolean {
    const { op, facts } = this;
    this.fits ??= Boolean(facts && boundSlots(op, facts, "operand") && boundSlots(op, facts, "result"));
    return this.fits;
  }

  /** The values of the operand or result slot of that name. None unless the op fits its definition. */
  values(name: string): readonly Part[] {
    const { op, facts } = this;
    const slot = facts && slotPlaces(facts).get(name);
    if (!slot || !this.fitsDefinition) return NO_PARTS;
    const parts = valuesOf(this, slot.side);
    if (slot.index !== undefined) return parts.slice(slot.index, slot.index + 1);
    this.namedParts ??= new Map();
    const named =
      this.namedParts.get(name) ?? positionsNamed(op, facts, slot.side, name).flatMap((at) => parts[at] ?? []);
    this.namedParts.set(name, named);
    return named;
  }

  /** Such as "operand `x`". An op may have thousands of values to name, so they are bound to its slots only once. */
  valueName(side: Side, index: number): string {
    const { op, facts } = this;
    this.slots ??= {};
    this.slots[side] ??= facts && boundSlots(op, facts, side);
    return describeValue(op, this.slots[side], side, index);
  }

  /** By its position, or the first value of the slot of that name. */
  operand(key: string | number): Part {
    return this.valueAt("operand", key);
  }

  result(key: string | number = 0): Part {
    return this.valueAt("result", key);
  }

  /** An attribute, or else a field of the op's dimension numbers, such as `lhs_contracting_dimensions`. */
  attribute(name: string): Part {
    const { attributes, facts } = this;
    const holder = facts && !attributes.has(name) ? dimensionNumbersName(facts) : undefined;
    if (holder === undefined || facts?.attributes.some((slot) => slot.name === name)) {
      return new Part(this, { role: "attribute", attribute: name }, undefined, attributes.get(name));
    }
    const place = { role: "attribute", attribute: holder, field: name } as const;
    return new Part(this, place, undefined, fieldOf(attributes.get(holder), name));
  }

  /** The operand, result or attribute of that name, for a check that serves all three. */
  part(name: string): Part {
    const side = this.facts && slotPlaces(this.facts).get(name)?.side;
    return side ? this.valueAt(side, name) : this.attribute(name);
  }

  region(index = 0): RegionView {
    const terminator = terminatorOf(this.node, index);
    const partsAt = (role: "argument" | "returned", values: Operation["operands"] | undefined) =>
      values?.map((value, at) => new Part(this, { role, region: index, index: at }, value));
    return {
      name: this.regionName(index),
      args: partsAt("argument", entryBlock(this.op, index)?.args),
      terminator,
      returned: partsAt("returned", terminator?.operands),
    };
  }

  get regions(): RegionView[] {
    return this.node.regions.map((_, index) => this.region(index));
  }

  regionName(index: number): string {
    const slot = this.facts?.regions[index];
    return slot?.name && !slot.arity ? `region \`${slot.name}\`` : `region #${index}`;
  }

  /** The op in the tree, for its parent, its blocks, and the analyses. */
  get node(): Operation {
    this.noteReach("graph");
    return this.op;
  }

  get module(): Module {
    this.noteReach("graph");
    return this.ownModule;
  }

  /** Reads another op of the module. */
  viewOf(other: Operation): OpView {
    return new OpView(other, this.module, this.dialects);
  }

  /** Like a verifier, this sees only a constant op that defines the operand directly. */
  constantOperand(index: number): Attribute | undefined {
    this.noteReach("constants");
    return directConstant(this.op.operands[index]);
  }

  /** Computes something that several rules need of this op only once. Unlike a plain cache, it keeps `reach` right. */
  once<Result>(compute: (op: OpView) => Result): Result {
    const before = this.reach;
    this.remembered ??= new Map();
    let entry = this.remembered.get(compute);
    if (!entry) {
      this.noteNewCheck();
      entry = { result: compute(this), reach: this.reach };
      this.remembered.set(compute, entry);
    }
    this.noteReach(before);
    this.noteReach(entry.reach);
    return entry.result as Result;
  }

  /** Forgets how far earlier checks have looked. */
  noteNewCheck(): void {
    this.reach = "signature";
  }

  noteReach(reach: Reach): void {
    if (reach === "graph" || this.reach === "signature") this.reach = reach;
  }

  private valueAt(side: Side, key: string | number): Part {
    const found = typeof key === "number" ? valuesOf(this, side)[key] : this.values(key)[0];
    return found ?? new Part(this, { role: side, index: -1 }, undefined);
  }
}

/** One field of dimension numbers, as a dense array. It is unknown where they are missing or cannot be read. */
function fieldOf(holder: Attribute | undefined, field: string): Attribute | undefined {
  const fields = holder?.kind === "dialect" ? dimensionNumbersIn(holder) : undefined;
  if (!fields) return unknownAttribute;
  const values = fields.get(field);
  return values && denseArray(values);
}
