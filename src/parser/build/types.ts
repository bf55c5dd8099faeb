import {
  complexType,
  keywordType,
  SMALL_FLOATS,
  shapedType,
  tfType,
  tupleType,
  unknownType,
} from "../../ast/make-type.ts";
import { isUnknown, showType } from "../../ast/type-queries.ts";
import { DYNAMIC, type Shape, type ShapedType, type Type, WIDEST_INTEGER } from "../../ast/types.ts";
import { slipFinding, slipSearch } from "../../diagnostics/slips.ts";
import type { Span } from "../../source/span.ts";
import { excerpt } from "../faults.ts";
import { spanOf, type Token } from "../scan/tokens.ts";
import type { TreeBuilder } from "./tree.ts";

const LARGEST_DIMENSION = 2n ** 63n - 1n;
/** A type with a longer text is not shared, since hashing it would cost more than sharing saves. */
const LONGEST_SHARED = 1024;
const NEVER_ELEMENTS = ["tensor", "tuple", "function", "none"] as const;
const NO_ELEMENTS: Readonly<Record<ShapedType["kind"], ReadonlySet<Type["kind"]>>> = {
  tensor: new Set([...NEVER_ELEMENTS, "memref"]),
  vector: new Set([...NEVER_ELEMENTS, "memref", "vector", "complex", "quantized"]),
  // Some projects let a memref hold tensors, tuples and the like, by giving those types an interface.
  memref: new Set(["quantized"]),
};
const NO_TF_ELEMENTS = new Set<Type["kind"]>(["vector", "index"]);
const floatSlips = slipSearch(SMALL_FLOATS);

/** Makes types, and checks them. Equal types are one object; one with an unknown part is unknown. */
export class TypeBuilder {
  /** `known` holds types by their canonical text. */
  constructor(
    private readonly known: Map<string, Type>,
    private readonly tree: Pick<TreeBuilder, "report" | "mention">,
  ) {}

  spelled(text: string): Type | undefined {
    return this.known.get(text);
  }

  share(type: Type): Type {
    if (type.text.length > LONGEST_SHARED) return type;
    const known = this.known.get(type.text);
    if (!known) this.known.set(type.text, type);
    return known ?? type;
  }

  scalar(word: Token): Type {
    const type = this.known.get(word.image) ?? keywordType(word.image);
    if (!type) return this.newerFloat(word);
    if (type.kind !== "integer" || type.width <= WIDEST_INTEGER) return this.share(type);
    return this.invalid(
      spanOf(word),
      `${excerpt(word.image)} is wider than the ${WIDEST_INTEGER} bits that MLIR allows`,
    );
  }

  complex(element: Type, span: Span): Type {
    if (element.kind === "integer" || element.kind === "float") return this.share(complexType(element));
    if (isUnknown(element)) return element;
    return this.invalid(span, `the parts of a complex type must be integers or floats, not ${showType(element)}`);
  }

  /** `dimensions` is the text before the element type, such as `4x?x`. */
  shaped(keyword: Token, dimensions: string, element: Type, encoding: string | undefined, end: number): Type {
    if (isUnknown(element)) return element;
    const kind = keyword.image as ShapedType["kind"];
    const span = { start: keyword.startOffset, end };
    const sizes: string[] = dimensions.match(/\d+|[?*]/g) ?? [];
    if (NO_ELEMENTS[kind].has(element.kind)) {
      return this.invalid(span, `a ${kind} cannot have elements of type ${showType(element)}`);
    }
    const huge = sizes.find((size) => size.length > 18 && (size.length > 40 || BigInt(size) > LARGEST_DIMENSION));
    if (huge) return this.invalid(span, `the dimension ${excerpt(huge)} does not fit in a signed 64-bit integer`);
    if (sizes.length > 1 && sizes.includes("*")) return this.invalid(span, "an unranked type cannot have dimensions");
    const shape: Shape | undefined =
      sizes[0] === "*" ? undefined : sizes.map((size) => (size === "?" ? DYNAMIC : +size));
    // Scalable dimensions are kept as an encoding, so that no rule takes the vector for a fixed one.
    return this.share(shapedType(kind, shape, element, dimensions.includes("[") ? dimensions : encoding));
  }

  tuple(members: readonly Type[]): Type {
    return members.some(isUnknown) ? unknownType : this.share(tupleType(members));
  }

  /** `subtypes` is undefined where there are no brackets. */
  handle(name: Token, subtypes: readonly Type[] | undefined, end: number): Type {
    if (subtypes?.some(isUnknown)) return unknownType;
    const type = tfType(name.image.slice(name.image.indexOf(".") + 1), subtypes);
    const span = { start: name.startOffset, end };
    if (subtypes?.length === 0) return this.invalid(span, `a ${type.name} without subtypes is written without <>`);
    const misfit = subtypes?.find((subtype) => subtype.kind !== "tensor" || NO_TF_ELEMENTS.has(subtype.element.kind));
    if (!misfit) return this.share(type);
    return this.invalid(
      span,
      `the subtypes of a ${type.name} must be tensors of TensorFlow types, not ${showType(misfit)}`,
    );
  }

  /** Most releases of MLIR add a small float, so one that we lack is no error. */
  private newerFloat(word: Token): Type {
    const slip = { span: spanOf(word), written: word.image, meant: floatSlips(word.image) };
    if (slip.meant.length > 0) this.tree.mention({ rule: "syntax/misspelt-name", ...slipFinding("type", slip) });
    return unknownType;
  }

  private invalid(span: Span, message: string): Type {
    this.tree.report({ rule: "ir/invalid-type", span, message });
    return unknownType;
  }
}
