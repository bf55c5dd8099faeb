import { quantizedElementOf } from "../../../ast/type-queries.ts";
import type { QuantizedType } from "../../../ast/types.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import type { Finding } from "../../finding.ts";
import type { Check } from "../../rule.ts";
import { firstFinding } from "../combine.ts";
import { differsFrom } from "./element-types.ts";
import { valuesIn } from "./inputs.ts";

export const quantizationOf = ({ type }: Part): QuantizedType | undefined => quantizedElementOf(type);

export const quantizedAxisOf = (part: Part): number | undefined => quantizationOf(part)?.axis;

export const isPerAxis = (part: Part): boolean => quantizationOf(part)?.scheme === "per-axis";

export const perTensor = (op: OpView): boolean =>
  valuesIn(op, "operand", "results").every((part) => quantizationOf(part)?.scheme === "per-tensor");

/** The verifier looks at the quantization of a reshape only where both shapes are static. */
export const staticShapes = (op: OpView): boolean =>
  valuesIn(op, "operand", "results").every((part) => part.staticShape);

export type Comparison = (...slots: string[]) => (op: OpView) => Finding | undefined;

/** The values of some slots have the `property` of the first. A value that lacks it takes no part. */
export const alike =
  <Property>(
    property: (part: Part) => Property | undefined,
    describe: (value: Property, part: Part) => string,
    help: string,
  ): Comparison =>
  (...slots) =>
  (op) => {
    const [first, ...others] = valuesIn(op, ...slots);
    const wanted = first && property(first);
    if (!first || wanted === undefined) return undefined;
    const odd = others.find((part) => (property(part) ?? wanted) !== wanted);
    return odd && differsFrom(odd, first, (part) => describe(property(part) ?? wanted, part), help);
  };

export const inferredFromLhs =
  (compare: Comparison): Check =>
  (op) => {
    const finding = compare("lhs", "results")(op);
    return (
      finding && {
        ...finding,
        notes: ["the verifier infers the result from lhs alone: swapping the operands may be enough"],
      }
    );
  };

/** An op that only moves data keeps the scale and zero point of each slice. `sourceOf` maps a result slice to its origin. */
export const keepsParameters =
  (sourceOf = (slice: number) => slice): Check =>
  (op) => {
    const [operand, result] = [op.operand("operand"), op.result()];
    const [from, to] = [quantizationOf(operand), quantizationOf(result)];
    if (!from || !to || from.scheme !== to.scheme) return undefined;
    return firstFinding(to.scales, (scale, slice) => {
      const [oldScale, oldZeroPoint = 0] = [from.scales[sourceOf(slice)], from.zeroPoints[sourceOf(slice)]];
      const zeroPoint = to.zeroPoints[slice] ?? 0;
      if (oldScale === undefined || (scale === oldScale && zeroPoint === oldZeroPoint)) return undefined;
      const describe = (part: Part) =>
        part === result
          ? `has scale ${scale} and zero point ${zeroPoint}`
          : `has scale ${oldScale} and zero point ${oldZeroPoint}`;
      const help = "keep the operand's parameters, and requantize afterwards with stablehlo.uniform_quantize";
      const notes = isPerAxis(result) ? [`they first differ in slice ${slice} of the quantized axis`] : [];
      return { ...differsFrom(result, operand, describe, help), notes };
    });
  };
