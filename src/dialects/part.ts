import { asBoolean, asFloat, asInteger, asNumbers, asString } from "../ast/attribute-queries.ts";
import type { Attribute, ElementsAttribute } from "../ast/attributes.ts";
import { unknownType } from "../ast/make-type.ts";
import type { Value } from "../ast/operation.ts";
import { elementCount, elementOf, shapeOf, showType } from "../ast/type-queries.ts";
import { DYNAMIC, type Shape, type Type } from "../ast/types.ts";
import { memoize } from "../collections/memoize.ts";
import type { OpView } from "./op-view.ts";

/** Which part of an op it is. The engine finds the part in the text by this. */
export type PartPlace =
  /** An index of -1 stands for a value that the op does not have. */
  | { readonly role: "operand" | "result"; readonly index: number }
  /** `field` is set for a field of the op's dimension numbers, such as `offset_dims`. */
  | { readonly role: "attribute"; readonly attribute: string; readonly field?: string }
  /** An argument of one of the op's regions, or a value that the region returns. */
  | { readonly role: "argument" | "returned"; readonly region: number; readonly index: number };

const decoded = memoize((constant: ElementsAttribute) => asNumbers(constant));

/**
 * An operand, a result, an attribute, or a value at the border of a region. It knows its name and its place.
 * Whatever is missing or could not be read answers `undefined`, so that no check finds fault with it.
 */
export class Part {
  constructor(
    readonly op: OpView,
    readonly place: PartPlace,
    private readonly ownValue: Value | undefined,
    /** For an attribute, what is written. Undefined where it is left out. */
    readonly attribute?: Attribute,
  ) {}

  /** False for an optional operand or an attribute that is left out. */
  get exists(): boolean {
    return this.ownValue !== undefined || this.attribute !== undefined;
  }

  /** As a message calls it: "operand `x`", "attribute `axis`", "argument #0 of region `body`". */
  get name(): string {
    const { op, place } = this;
    if (place.role === "attribute") return place.field ? `\`${place.field}\`` : `attribute \`${place.attribute}\``;
    if (!("region" in place)) return op.valueName(place.role, place.index);
    return `${place.role === "argument" ? "argument" : "result"} #${place.index} of ${op.regionName(place.region)}`;
  }

  /** Its name, with its type in brackets. */
  get described(): string {
    return `${this.name} (${showType(this.type)})`;
  }

  /** The SSA value, from which an analysis can follow the data. */
  get value(): Value | undefined {
    this.op.noteReach("graph");
    return this.ownValue;
  }

  /** The type of a value or of a typed attribute, and otherwise the type `unknown`. */
  get type(): Type {
    const { ownValue, attribute } = this;
    return ownValue?.type ?? (attribute && "type" in attribute ? attribute.type : unknownType);
  }

  /** The element type of a shaped type. Any other type is its own element type. */
  get element(): Type | undefined {
    const element = elementOf(this.type);
    return element.kind === "unknown" ? undefined : element;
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

  /** The size along an axis, or `DYNAMIC` where it is not known. A negative axis counts from the end. */
  size(axis: number): number {
    return this.shape?.at(axis) ?? DYNAMIC;
  }

  /** What an attribute holds, or for an operand, what the constant op that directly defines it holds. */
  get constant(): Attribute | undefined {
    const { place } = this;
    return place.role === "operand" ? this.op.constantOperand(place.index) : this.attribute;
  }

  /** The numbers of an attribute or a constant operand. A single number counts as a list of one. */
  get numbers(): readonly number[] | undefined {
    const { constant } = this;
    if (constant?.kind === "elements") return decoded(constant);
    const single = this.attribute && (asInteger(constant) ?? asFloat(constant));
    return single === undefined ? asNumbers(constant) : [single];
  }

  get integer(): number | undefined {
    return asInteger(this.attribute);
  }

  get float(): number | undefined {
    return asFloat(this.attribute);
  }

  get flag(): boolean | undefined {
    return asBoolean(this.attribute);
  }

  get string(): string | undefined {
    return asString(this.attribute);
  }

  /** The case of an enum attribute, such as `HIGH` in `#stablehlo<precision HIGH>`. */
  get enumCase(): string | undefined {
    return this.attribute?.kind === "dialect" ? this.attribute.body.trim() : undefined;
  }

  /** The items of an array attribute. */
  get items(): readonly Attribute[] | undefined {
    return this.attribute?.kind === "array" ? this.attribute.items : undefined;
  }

  // These give the default for a part that is left out, and still `undefined` for one that cannot be read.

  integerOr(fallback: number): number | undefined {
    return this.exists ? this.integer : fallback;
  }

  flagOr(fallback: boolean): boolean | undefined {
    return this.exists ? this.flag : fallback;
  }

  numbersOr(fallback: readonly number[]): readonly number[] | undefined {
    return this.exists ? this.numbers : fallback;
  }
}
