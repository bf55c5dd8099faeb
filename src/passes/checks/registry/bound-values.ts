import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import { type BoundValue, boundValues } from "../../../dialects/tf-registry-binding.ts";

/** An operand or result, with the input or output of TensorFlow's op registry that it belongs to. */
export type BoundPart = BoundValue<Part>;

export const boundParts = (op: OpView): readonly BoundPart[] => op.once(boundValues<Part>);

/** Its name in the registry, such as "operand `x`" or "operand `values[1]`". */
export const registryName = ({ argument, value, position }: BoundPart): string =>
  `${value.place.role} \`${argument.name}${argument.countAttribute ? `[${position}]` : ""}\``;

/** "PART of OP has element type TYPE", with which a message starts. */
export const hasElementType = (bound: BoundPart): string =>
  `${registryName(bound)} of ${bound.value.op.name} has element type ${bound.type}`;
