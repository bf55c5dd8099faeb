// Matrix products and convolutions: what they multiply, and how often.
import { product } from "../ast/numbers.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { DYNAMIC } from "../ast/types.ts";
import { cached } from "../collections/memoize.ts";
import { readDimensionNumbers } from "../dialects/dimension-numbers.ts";
import { builtinTable } from "../tables/read-table.ts";
import { computationOf, operatorOf } from "./arithmetic.ts";
import { knownShapeOf } from "./known-shape.ts";
import { contractedAxesOf, namesAxis } from "./numbers/counts.ts";

type Tensor = number | "result";

interface Layout {
  readonly each: Tensor;
  readonly filter: Tensor;
  readonly channelAxes?: readonly number[];
  readonly ops: readonly string[];
}

const layoutOf = cached((name) =>
  builtinTable<{ layouts: Layout[] }>("curated/convolutions").layouts.find(({ ops }) => ops.includes(name)),
);

export interface Product {
  readonly op: Operation;
  readonly factors: readonly Value[];
  /** Undefined where a shape is not known. */
  readonly multiplyAdds: number | undefined;
  /** A dimension is dynamic, and was counted as 1. */
  readonly dynamic: boolean;
}

function outputFeatureAxes({ attributes }: Operation): readonly number[] | undefined {
  const numbers = attributes.get("dimension_numbers");
  return numbers?.kind === "dialect"
    ? readDimensionNumbers(numbers)?.get("kernel_output_feature_dimension")
    : undefined;
}

/** The sizes whose product is the number of multiplications. */
function extentsOf(op: Operation, [left]: readonly Value[]): number[] | undefined {
  const shapeAt = (tensor: Tensor) => knownShapeOf(tensor === "result" ? op.results[0] : op.operands[tensor]);
  const layout = layoutOf(op.name);
  if (layout) {
    const [each, filter] = [shapeAt(layout.each), shapeAt(layout.filter)];
    const axes = layout.channelAxes ?? outputFeatureAxes(op);
    return each && filter && axes && [...each, ...filter.filter((_, axis) => !namesAxis(axes, axis, filter))];
  }
  const [result, input] = [shapeAt("result"), knownShapeOf(left)];
  const axes = operatorOf(op) === "dot" ? contractedAxesOf(op) : undefined;
  return result && input && axes && [...result, ...input.filter((_, axis) => namesAxis(axes, axis, input))];
}

export function productOf(op: Operation): Product | undefined {
  const operator = operatorOf(op);
  if (operator !== "dot" && operator !== "convolution" && !(op.status === "read" && layoutOf(op.name)))
    return undefined;
  const factors = (computationOf(op.name)?.inputsOf?.(op.operands) ?? op.operands).slice(0, 2);
  const extents = extentsOf(op, factors);
  const multiplyAdds = extents && product(extents.filter((size) => size !== DYNAMIC));
  return { op, factors, multiplyAdds, dynamic: extents?.includes(DYNAMIC) ?? false };
}
