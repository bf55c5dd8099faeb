import type { Value } from "../ast/operation.ts";
import { shapeOf } from "../ast/type-queries.ts";
import type { Shape } from "../ast/types.ts";
import { refineShape } from "../dialects/shapes.ts";
import { originalOf } from "./copies.ts";

/**
 * A value's shape, refined by that of the value it copies. A copy, such as a function's argument, often has a less
 * precise type.
 */
export const knownShapeOf = (value: Value | undefined): Shape | undefined =>
  refineShape(shapeOf(value?.type), shapeOf(originalOf(value)?.type));
