import type { Value } from "../ast/operation.ts";
import { shapeOf } from "../ast/type-queries.ts";
import type { Shape } from "../ast/types.ts";
import { refineShape } from "../dialects/shapes.ts";
import { originalOf } from "./copies.ts";

/** A value's shape, with what its original adds: a copy, such as a function's argument, often has a vaguer type. */
export const knownShapeOf = (value: Value | undefined): Shape | undefined =>
  refineShape(shapeOf(value?.type), shapeOf(originalOf(value)?.type));
