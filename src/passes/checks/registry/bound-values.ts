import { complexType, f32, f64, i32, i64 } from "../../../ast/make-type.ts";
import type { Type } from "../../../ast/types.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import { type BoundValue, boundValues } from "../../../dialects/tf-registry-binding.ts";
import type { Fix } from "../../fix.ts";
import { converting } from "../fixes.ts";

/** An operand or result, with the input or output of TensorFlow's op registry that it belongs to. */
export type BoundPart = BoundValue<Part>;

export const boundParts = (op: OpView): readonly BoundPart[] => op.once(boundValues<Part>);

/** The usual replacement for a type, among those that would do. */
export function nearestType(found: string, allowed: readonly string[]): Type | undefined {
  const wanted = found.startsWith("complex") ? [complexType(f32)] : /^u?i\d/.test(found) ? [i32, i64, f32] : [f32, f64];
  return wanted.find(({ text }) => allowed.includes(text));
}

/** Casts a value, and all that have the same type attribute, to the nearest of the allowed types. */
export function* retypingAttribute(
  op: OpView,
  { argument, type = "" }: BoundValue<unknown>,
  allowed: readonly string[],
): Generator<Fix> {
  const nearest = nearestType(type, allowed);
  const isTied = ({ argument: other }: BoundPart) =>
    other === argument || (other.typeAttribute !== undefined && other.typeAttribute === argument.typeAttribute);
  const tied = boundParts(op).filter((each) => isTied(each) && each.type === type);
  if (nearest)
    yield* converting(
      tied.map(({ value }) => value),
      nearest,
    );
}

/** Its name in the registry, such as "operand `x`" or "operand `values[1]`". */
export const registryName = ({ argument, value, position }: BoundPart): string =>
  `${value.place.role} \`${argument.name}${argument.countAttribute ? `[${position}]` : ""}\``;

/** "PART of OP has element type TYPE", with which a message starts. */
export const hasElementType = (bound: BoundPart): string =>
  `${registryName(bound)} of ${bound.value.op.name} has element type ${bound.type}`;
