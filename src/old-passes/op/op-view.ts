import { asBoolean, asInteger, asNumbers, asString } from "../../ast/attribute-queries.ts";
import type { ElementsAttribute } from "../../ast/attributes.ts";
import { unknownType } from "../../ast/make-type.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { elementCount, shapeOf, showType } from "../../ast/type-queries.ts";
import { DYNAMIC, type Shape, type Type } from "../../ast/types.ts";
import { memoize } from "../../collections/memoize.ts";
import {
  boundSlots,
  describeValue,
  partAt,
  positionsNamed,
  type Side,
  slotsOf,
  valuesOf,
} from "../../dialects/bind.ts";
import { directConstant } from "../../dialects/constant-ops.ts";
import type { Dialects } from "../../dialects/dialects.ts";
import type { OpFacts } from "../../dialects/table.ts";
import type { Finding } from "../rule.ts";

const numbersOf = memoize((constant: ElementsAttribute) => asNumbers(constant));

/** An operand or result. One that is missing has an unknown type, so no check finds fault with it. */
export class Tensor {
  constructor(
    private readonly view: OpView,
    private readonly side: Side,
    private readonly index: number,
  ) {}

  private get value(): Value | undefined {
    return valuesOf(this.view.op, this.side)[this.index];
  }

  get type(): Type {
    return this.value?.type ?? unknownType;
  }

  get shape(): Shape | undefined {
    return shapeOf(this.type);
  }

  get rank(): number | undefined {
    return this.shape?.length;
  }

  /** Undefined unless every dimension is known. */
  get staticShape(): Shape | undefined {
    const { shape } = this;
    return shape?.includes(DYNAMIC) ? undefined : shape;
  }

  /** The number of its elements, if every dimension is known. */
  get count(): number | undefined {
    return elementCount(this.type);
  }

  /** The shape of its constant, which may be more precise than its type, or else its static shape. */
  get exactShape(): Shape | undefined {
    return shapeOf(this.constant?.type) ?? this.staticShape;
  }

  /** A negative axis counts from the end. */
  size(axis: number): number {
    return this.shape?.at(axis) ?? DYNAMIC;
  }

  /** Like the verifier, this sees only a constant op that defines the value directly. */
  get constant(): ElementsAttribute | undefined {
    this.view.askedForConstant = true;
    const value = directConstant(this.value);
    return value?.kind === "elements" ? value : undefined;
  }

  get numbers(): readonly number[] | undefined {
    const { constant } = this;
    return constant && numbersOf(constant);
  }

  get label(): string {
    return describeValue(this.view.op, this.view.facts, this.side, this.index);
  }

  /** Its label and its type. */
  get described(): string {
    return `${this.label} (${showType(this.type)})`;
  }

  /** `requirement` starts with "must"; what was found is its type, unless given. */
  fault(requirement: string, help: string, found = `is ${showType(this.type)}`): Finding {
    const { op } = this.view;
    const part = partAt(this.side, this.index);
    return { op, part, message: `${this.label} of ${op.name} ${requirement}, but ${found}`, label: found, help };
  }
}

/** The side of each slot, and its position where no list makes that vary. */
const slotPlaces = memoize((facts: OpFacts) => {
  const places = new Map<string, { side: Side; index: number | undefined }>();
  for (const side of ["result", "operand"] as const) {
    const slots = slotsOf(facts, side);
    const isFixed = slots.every(({ arity }) => !arity);
    for (const [index, { name }] of slots.entries()) places.set(name, { side, index: isFixed ? index : undefined });
  }
  return places;
});

/** An op whose operands, results and attributes are reached by their names in its definition. */
export class OpView {
  askedForConstant = false;

  /** Undefined where no table has the op, or its values do not fit its definition. */
  static of(op: Operation, dialects: Dialects): OpView | undefined {
    const facts = dialects.op(op.name);
    return facts && boundSlots(op, facts, "operand") && boundSlots(op, facts, "result") && new OpView(op, facts);
  }

  private constructor(
    readonly op: Operation,
    readonly facts: OpFacts,
  ) {}

  /** The values of a variadic operand or result. */
  all(name: string): Tensor[] {
    const { op, facts } = this;
    const place = slotPlaces(facts).get(name);
    if (!place) return [];
    const positions = place.index === undefined ? positionsNamed(op, facts, place.side, name) : [place.index];
    return positions.map((index) => new Tensor(this, place.side, index));
  }

  /** All its operands or results. */
  each(side: Side): Tensor[] {
    return valuesOf(this.op, side).map((_, index) => new Tensor(this, side, index));
  }

  get(name: string): Tensor {
    return this.all(name)[0] ?? new Tensor(this, "operand", -1);
  }

  /** `fallback` is the default, for an attribute that is left out. */
  integer(attribute: string, fallback?: number): number | undefined {
    const written = this.op.attributes.get(attribute);
    return written ? asInteger(written) : fallback;
  }

  integers(attribute: string, fallback?: readonly number[]): readonly number[] | undefined {
    const written = this.op.attributes.get(attribute);
    return written ? asNumbers(written) : fallback;
  }

  flag(attribute: string, fallback: boolean): boolean | undefined {
    const written = this.op.attributes.get(attribute);
    return written ? asBoolean(written) : fallback;
  }

  string(attribute: string): string | undefined {
    return asString(this.op.attributes.get(attribute));
  }

  /** The number of items in an array attribute. */
  length(attribute: string): number | undefined {
    const written = this.op.attributes.get(attribute);
    return written?.kind === "array" ? written.items.length : undefined;
  }

  /** A fault in the operand of that name, or else in the attribute. */
  faultIn(name: string, requirement: string, help: string, found: string): Finding {
    return this.all(name)[0]?.fault(requirement, help, found) ?? this.attributeFault(name, requirement, help, found);
  }

  attributeFault(attribute: string, requirement: string, help: string, found: string): Finding {
    const { op } = this;
    const message = `attribute \`${attribute}\` of ${op.name} ${requirement}, but ${found}`;
    return { op, part: { attribute }, message, label: found, help };
  }
}
