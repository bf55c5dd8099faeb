import { asNumbers, dialectFields } from "../../../ast/attribute-queries.ts";
import type { Attribute } from "../../../ast/attributes.ts";
import { entryBlock, terminatorOf } from "../../../ast/navigation.ts";
import type { Operation, Value } from "../../../ast/operation.ts";
import { elementOf, isShaped, shapeOf } from "../../../ast/type-queries.ts";
import type { Shape, Type } from "../../../ast/types.ts";
import { describeValue, partAt, positionsNamed, type Side, valuesOf } from "../../../dialects/bind.ts";
import { type DimensionNumbers, readDimensionNumbers } from "../../../dialects/dimension-numbers.ts";
import type { OpFacts } from "../../../dialects/table.ts";
import type { Place, RuleContext } from "../../rule.ts";

/** Ends a check, without a finding, when it asks for something that is missing or could not be read. */
export const NOT_KNOWN = Symbol("not known");

export function known<Thing>(thing: Thing | undefined): Thing {
  if (thing === undefined) throw NOT_KNOWN;
  return thing;
}

/** An operand, a result, or a value at the border of a region, with the name that a message gives it. */
export class Item {
  readonly type: Type;
  readonly element: Type;

  constructor(
    private readonly describe: () => string,
    readonly value: Value,
    readonly place: Place,
  ) {
    this.type = value.type;
    this.element = elementOf(value.type);
    if (this.element.kind === "unknown") throw NOT_KNOWN;
  }

  get name(): string {
    return this.describe();
  }

  get shape(): Shape {
    return known(shapeOf(this.type));
  }

  get isTensor(): boolean {
    return isShaped(this.type);
  }

  size(axis: number): number {
    return known(this.shape[axis]);
  }
}

/** The values that enter a region and those that it returns. */
export interface Body {
  readonly name: string;
  readonly args: readonly Item[];
  readonly returned: readonly Item[];
}

/** An op as the specification speaks of it: operands, regions and dimension numbers by name. */
export class HloOp {
  private readonly itemsBySlot = new Map<string, readonly Item[]>();
  private dimensionNumbers: DimensionNumbers | undefined;

  constructor(
    readonly op: Operation,
    readonly context: Pick<RuleContext, "module" | "dialects">,
    private readonly facts: OpFacts,
  ) {}

  get name(): string {
    return this.op.name;
  }

  /** The values of the named operand slots. `results` names all results, and `data` the operands but a dynamic root. */
  items(...slots: readonly string[]): Item[] {
    return slots.flatMap((slot) => this.itemsIn(slot));
  }

  item(slot: string, index = 0): Item {
    return known(this.itemsIn(slot)[index]);
  }

  get result(): Item {
    return this.item("results");
  }

  bodies(): Body[] {
    return this.op.regions.map((_, index) => this.body(index));
  }

  body(index = 0): Body {
    const slot = known(this.facts.regions[index] ?? this.facts.regions.at(-1));
    const name = slot.arity ? `region #${index}` : `region \`${slot.name}\``;
    const terminator = known(terminatorOf(this.op, index));
    if (!terminator.name.endsWith(".return")) throw NOT_KNOWN;
    const args = known(entryBlock(this.op, index)).args;
    return {
      name,
      args: args.map((value, at) => new Item(() => `argument #${at} of ${name}`, value, { value })),
      returned: terminator.operands.map(
        (value, at) => new Item(() => `result #${at} of ${name}`, value, { op: terminator, part: { operand: at } }),
      ),
    };
  }

  has(name: string): boolean {
    return this.op.attributes.has(name);
  }

  attribute(name: string): Attribute | undefined {
    const attribute = this.op.attributes.get(name);
    if (attribute?.kind === "unknown") throw NOT_KNOWN;
    return attribute;
  }

  /** The items of an array attribute. Empty where it is left out. */
  list(name: string): readonly Attribute[] {
    const attribute = this.attribute(name);
    return attribute?.kind === "array" ? attribute.items : [];
  }

  /** The integers of an attribute, or of a field of the op's dimension numbers. Empty where it is left out. */
  numbers(name: string): readonly number[] {
    const attribute = this.attribute(name);
    if (!attribute) return this.fields().get(name) ?? [];
    return attribute.kind === "integer" ? [Number(attribute.value)] : known(asNumbers(attribute));
  }

  number(name: string): number {
    return this.numbers(name)[0] ?? 0;
  }

  /** The case of an enum attribute. */
  word(name: string): string | undefined {
    const attribute = this.attribute(name);
    return attribute?.kind === "dialect" ? attribute.body.trim() : undefined;
  }

  /** A field of a dialect attribute, as text. */
  field(name: string, field: string): string | undefined {
    return dialectFields(this.attribute(name))?.get(field);
  }

  /** Where an attribute, or a field of the dimension numbers, is written. */
  placeOf(name: string): Place {
    const attribute = this.has(name) ? name : this.dimensionNumbersName();
    return attribute === undefined ? { op: this.op } : { op: this.op, part: { attribute } };
  }

  private itemsIn(slot: string): readonly Item[] {
    const items = this.itemsBySlot.get(slot) ?? this.findItems(slot);
    this.itemsBySlot.set(slot, items);
    return items;
  }

  private findItems(slot: string): Item[] {
    if (slot === "results") return this.op.results.map((_, index) => this.valueAt("result", index));
    if (slot === "data") return this.itemsIn("operands").slice(0, this.has("has_dynamic_root") ? -1 : undefined);
    if (!this.facts.operands.some(({ name }) => name === slot)) throw NOT_KNOWN;
    return positionsNamed(this.op, this.facts, "operand", slot).map((index) => this.valueAt("operand", index));
  }

  private valueAt(side: Side, index: number): Item {
    const { op, facts } = this;
    const part = partAt(side, index);
    return new Item(() => describeValue(op, facts, side, index), known(valuesOf(op, side)[index]), { op, part });
  }

  private dimensionNumbersName(): string | undefined {
    return this.facts.attributes.find(({ name }) => name.endsWith("dimension_numbers"))?.name;
  }

  private fields(): DimensionNumbers {
    const name = this.dimensionNumbersName();
    if (name === undefined) return new Map();
    const attribute = this.attribute(name);
    this.dimensionNumbers ??= known(attribute?.kind === "dialect" ? readDimensionNumbers(attribute) : undefined);
    return this.dimensionNumbers;
  }
}
