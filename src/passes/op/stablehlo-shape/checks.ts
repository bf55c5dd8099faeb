import { compatibleShapes } from "../../../ast/type-queries.ts";
import { DYNAMIC } from "../../../ast/types.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import { firstFinding, when } from "../../checks/combine.ts";
import { enumIs, numbersOf, valuesIn } from "../../checks/hlo/inputs.ts";
import { equal, noMore, sizeOf } from "../../checks/hlo/quantities.ts";
import { paddedSizes, rankIs, resultShape, shaped, sizesAlong } from "../../checks/hlo/shapes.ts";
import { orMore } from "../../checks/rank.ts";
import { unmet } from "../../checks/requirement.ts";
import { hasShape } from "../../checks/shape.ts";
import type { Finding } from "../../finding.ts";
import type { Check } from "../../rule.ts";
import { fftSizes, joined, operandShape } from "./inference.ts";

const hasShapeOf = (part: Part, model: Part | undefined): Finding | undefined =>
  !model || compatibleShapes(part.shape, model.shape)
    ? undefined
    : hasShape(part, model.shape, `that of ${model.name}`);

/** Each result has the shape of its partner in a slot. */
export const shapedLike =
  (slot: string): Check =>
  (op) => {
    const models = valuesIn(op, slot);
    return firstFinding(op.results, (result, at) => hasShapeOf(result, models[at]));
  };

export const sameShape =
  (...slots: string[]): Check =>
  (op) => {
    const [first, ...others] = valuesIn(op, ...slots);
    return firstFinding(others, (part) => hasShapeOf(part, first));
  };

export const scalarOrLike = (slot: string, model: string): Check =>
  when((op) => op.operand(slot).rank, sameShape(model, slot));

export const squareMatrices = [rankIs("a", orMore(2)), equal(sizeOf("a", -2), sizeOf("a", -1))];

export const paddingLeavesSomething: Check = (op) => {
  const axis = paddedSizes(op)?.findIndex((size = 0) => size < 0) ?? -1;
  if (axis < 0) return undefined;
  return {
    at: op.attribute("edge_padding_low"),
    message: `the edge padding of ${op.name} would remove more than all of dimension ${axis}`,
    help: "make the negative padding smaller than the dimension",
  };
};

export const broadcastsEachDimension: Check = (op) =>
  firstFinding(numbersOf(op, "broadcast_dimensions"), (to, from) =>
    op.operand("operand").size(from) === 1 ? undefined : equal(sizeOf("operand", from), sizeOf("results", to))(op),
  );

export const updateFits: Check = (op) =>
  firstFinding(operandShape(op), (_, axis) => noMore(sizeOf("update", axis), sizeOf("operand", axis))(op));

/** A length of -1 would pass for a dynamic size in the shapes below, but the verifier compares it as a number. */
function lengthsAreSizes(op: OpView): Finding | undefined {
  const lengths = numbersOf(op, "fft_length") ?? [];
  const at = lengths.indexOf(DYNAMIC);
  const size = at < 0 ? DYNAMIC : op.operand("operand").size(at - lengths.length);
  return size === DYNAMIC
    ? undefined
    : unmet(op.attribute("fft_length"), "must list sizes", `write ${size} there`, "has -1");
}

/** The spectrum of no samples has 0 or 1 frequencies, which no one size in a shape can say. */
function emptySpectrum(op: OpView): Finding | undefined {
  const spectrum = op.operand("operand");
  if (numbersOf(op, "fft_length")?.at(-1) !== 0 || spectrum.size(-1) <= 1) return undefined;
  return unmet(spectrum, "must end in a size of 0 or 1 for a length of 0", "correct `fft_length`");
}

export const realFft = (direction: string, from: "real" | "complex", to: "real" | "complex"): Check =>
  when(
    enumIs("fft_type", direction),
    from === "real" ? lengthsAreSizes : emptySpectrum,
    shaped("operand", (op) => {
      const sizes = fftSizes(op, from);
      return sizes && joined(operandShape(op)?.slice(0, -sizes.length), sizes);
    }),
    resultShape((op) => joined(operandShape(op)?.slice(0, -1), fftSizes(op, to)?.slice(-1))),
  );

const featureShape = (op: OpView) => sizesAlong(op.operand("operand"), "feature_index");

/** `perFeature` names the operands that, like `scale`, hold one value for each feature. */
export const batchNorm = (...perFeature: string[]): Check[] => [
  sameShape("scale", ...perFeature),
  shaped("scale", featureShape),
  (op) => firstFinding(op.results, (result, at) => hasShape(result, at === 0 ? operandShape(op) : featureShape(op))),
];
