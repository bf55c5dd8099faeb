import { storageText } from "../../../../ast/make-type.ts";
import { quantizedElementOf, sameType, showType } from "../../../../ast/type-queries.ts";
import type { QuantizedType, Type } from "../../../../ast/types.ts";
import { firstFault } from "../../../first-fault.ts";
import { type HloOp, type Item, known } from "../hlo-op.ts";
import type { Check, Fault } from "../hlo-rule.ts";
import { isQuantized } from "./element-types.ts";

/** Most of these constraints hold only between quantized values, and end without a finding on any other. */
export const quantizationOf = (item: Item): QuantizedType => known(quantizedElementOf(item.type));

export const isPerAxis = (item: Item): boolean => quantizedElementOf(item.type)?.scheme === "per-axis";

export const axisOf = (item: Item): number => known(quantizationOf(item).axis);

const expressedBy = (item: Item): Type => (isQuantized(item) ? known(quantizationOf(item).expressed) : item.element);

/** `has` says what a value has of the property that is compared. */
function differs(op: HloOp, odd: Item, model: Item, has: (item: Item) => string, help: string): Fault {
  return {
    message: `${odd.name} of ${op.name} ${has(odd)}, but ${model.name} ${has(model)}`,
    at: odd.place,
    label: has(odd),
    against: [model],
    help,
  };
}

/** The values of these slots agree with the first in what `has` says of them. */
const alike =
  (has: (item: Item) => string, help: string) =>
  (...slots: string[]): Check =>
  (op) => {
    const [first, ...others] = op.items(...slots);
    const odd = first && others.find((item) => has(item) !== has(first));
    return odd && differs(op, odd, first, has, help);
  };

export const quantizedTogether = alike(
  (item) => (isQuantized(item) ? "is quantized" : "is not quantized"),
  "quantize or dequantize one of them, with stablehlo.uniform_quantize or stablehlo.uniform_dequantize",
);

/** The verifier sees i8 and u8 as one storage type. */
export const sameStorage = alike(
  (item) => `has ${known(quantizationOf(item).storage).width}-bit storage`,
  "requantize one of them to the other's storage type, with stablehlo.uniform_quantize",
);

export const sameRange = alike(
  (item) => `has storage ${storageText(known(quantizationOf(item).storage))}`,
  "give both the same storage type and range",
);

export const sameGranularity = alike(
  (item) => `is quantized ${quantizationOf(item).scheme}`,
  "quantize both per tensor, or both per axis",
);

export const sameAxis = alike((item) => `is quantized along axis ${axisOf(item)}`, "quantize both along the same axis");

export const perTensor = (op: HloOp): boolean =>
  op.items("operand", "results").every((item) => quantizationOf(item).scheme === "per-tensor");

/** Each value is, or is quantized from, the same float type. */
export const sameExpressed =
  (...slots: string[]): Check =>
  (op) => {
    const [first, ...others] = op.items(...slots);
    const odd = first && others.find((item) => !sameType(expressedBy(item), expressedBy(first)));
    const has = (item: Item) =>
      `has ${isQuantized(item) ? "expressed" : "element"} type ${showType(expressedBy(item))}`;
    return (
      odd &&
      differs(op, odd, first, has, `use ${showType(expressedBy(first))} for both, converting the float side if need be`)
    );
  };

/** An op that only moves data keeps the scale and zero point of each slice. `sourceOf` maps a result slice to its origin. */
export const keepsParameters =
  (sourceOf: (slice: number) => number = (slice) => slice): Check =>
  (op) => {
    const [operand, result] = [op.item("operand"), op.result];
    const [from, to] = [quantizationOf(operand), quantizationOf(result)];
    if (from.scheme !== to.scheme) return undefined;
    return firstFault(to.scales, (_, slice) => {
      const has = (item: Item) => {
        const { scales, zeroPoints } = quantizationOf(item);
        const at = item === operand ? sourceOf(slice) : slice;
        return `has scale ${known(scales[at])} and zero point ${zeroPoints[at] ?? 0}`;
      };
      if (has(operand) === has(result)) return undefined;
      const help = "keep the operand's parameters, and requantize afterwards with stablehlo.uniform_quantize";
      const notes = isPerAxis(result) ? [`they first differ in slice ${slice} of the quantized axis`] : [];
      return { ...differs(op, result, operand, has, help), notes };
    });
  };

/** A per-axis value is quantized along the axis that `role` names. */
export const quantizedAlong =
  (slot: string, role: string, wanted: (op: HloOp) => number = (op) => op.number(role)): Check =>
  (op) => {
    const item = op.item(slot);
    const [axis, right] = [axisOf(item), wanted(op)];
    if (axis === right) return undefined;
    return {
      message: `${item.name} of ${op.name} is quantized along axis ${axis}, but ${role} is ${right}`,
      at: item.place,
      help: `quantize it along axis ${right}`,
    };
  };
