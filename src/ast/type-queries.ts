import { dimensionText } from "./make-type.ts";
import { product } from "./numbers.ts";
import { DYNAMIC, type QuantizedStorage, type QuantizedType, type Shape, type ShapedType, type Type } from "./types.ts";

export const sameType = (a: Type, b: Type): boolean => a === b || a.text === b.text;

export const isUnknown = (type: Type): boolean => type.kind === "unknown";

/** A `!quant` type, or one of TensorFlow's such as qint8. */
export const isQuantizedElement = (type: Type | undefined): boolean =>
  type?.kind === "quantized" || (type?.kind === "tf" && /^qu?int/.test(type.name));

export const isResource = (type: Type | undefined): boolean => type?.kind === "tf" && type.name === "resource";

export const isShaped = (type: Type): type is ShapedType =>
  type.kind === "tensor" || type.kind === "vector" || type.kind === "memref";

/** The element type of a shaped type. Any other type is returned as it is. */
export const elementOf = (type: Type): Type => (isShaped(type) ? type.element : type);

export const withoutRef = (type: Type): Type => (type.kind === "tf-ref" ? type.referent : type);

/** The element type that a value's data has, with a TensorFlow ref resolved. Undefined when it is not known. */
export function dataTypeOf(value: { readonly type: Type } | undefined): Type | undefined {
  const element = value && withoutRef(elementOf(value.type));
  return element?.kind === "unknown" ? undefined : element;
}

/** Whether a value's data is f16 or bf16. */
export function isHalf(value: { readonly type: Type } | undefined): boolean {
  const type = dataTypeOf(value);
  return type?.kind === "float" && type.width === 16;
}

/** Undefined unless the type is shaped and ranked. */
export const shapeOf = (type: Type | undefined): Shape | undefined => (type && isShaped(type) ? type.shape : undefined);

/** Undefined unless every dimension is known. */
export function elementCount(type: Type | undefined): number | undefined {
  const shape = shapeOf(type);
  return shape && !shape.includes(DYNAMIC) ? product(shape) : undefined;
}

export function quantizedElementOf(type: Type | undefined): QuantizedType | undefined {
  const element = type && elementOf(type);
  return element?.kind === "quantized" ? element : undefined;
}

export const compatibleSizes = (a: number, b: number): boolean => a === b || a === DYNAMIC || b === DYNAMIC;

/** Whether two shapes could be equal at run time. An unranked one matches any. */
export function compatibleShapes(a: Shape | undefined, b: Shape | undefined): boolean {
  return !a || !b || (a.length === b.length && a.every((size, axis) => compatibleSizes(size, b[axis] ?? DYNAMIC)));
}

/** The bits of one stored element, where the type has a fixed size. */
export function bitWidth(element: Type): number | undefined {
  switch (element.kind) {
    case "integer":
    case "float":
      return element.width;
    case "index":
      return 64;
    case "complex": {
      const part = bitWidth(element.element);
      return part && 2 * part;
    }
    case "quantized":
      return element.storage?.width;
    case "tf-ref":
      return bitWidth(element.referent);
    case "tf":
      return Number(/^qu?int(\d+)$/.exec(element.name)?.[1]) || undefined;
    default:
      return undefined;
  }
}

const SHOWN_LENGTH = 120;

/** A type as a message shows it: the middle of a long one, such as a list of scales, is cut. */
export function showType({ text }: Type): string {
  return text.length <= SHOWN_LENGTH ? text : `${text.slice(0, SHOWN_LENGTH - 25)}…${text.slice(-24)}`;
}

export const showTypes = (types: readonly Type[]): string => `(${types.map(showType).join(", ")})`;

export const showShape = (shape: Shape): string => `[${shape.map(dimensionText).join(", ")}]`;

/** Such as `i8` or `u4`, without the narrowed range. */
export const storageName = ({ signed, width }: QuantizedStorage): string => `${signed ? "i" : "u"}${width}`;

/** The type of the two parts of a complex type. Any other type is its own. */
export const realPartOf = (element: Type): Type => (element.kind === "complex" ? element.element : element);
