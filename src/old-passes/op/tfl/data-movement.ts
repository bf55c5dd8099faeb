import { bitWidth, dataTypeOf, sameType, showShape, showType } from "../../../ast/type-queries.ts";
import type { Type } from "../../../ast/types.ts";
import { firstFault } from "../../first-fault.ts";
import type { Tensor } from "../op-view.ts";
import { firstRepeated, fromFront, showNumbers } from "../sizes.ts";
import { numberBelowFault, reshaped, reshapedCountFault, reshapeSizesFault, sliceOutside } from "../tensor-faults.ts";
import {
  axisFault,
  type Fault,
  ofKind,
  operandFault,
  perAxisFault,
  rankFault,
  resultFault,
  type Verifier,
} from "./faults.ts";

function reshapedElementFault(input: Tensor, output: Tensor): Fault | undefined {
  const [from, to] = [dataTypeOf(input), dataTypeOf(output)];
  if (!from || !to || !output.shape || sameType(from, to)) return undefined;
  // Subtypes may be refined, and two quantized types are the same-scale rule's matter.
  if (from.kind === "tf" && to.kind === "tf" && from.name === to.name) return undefined;
  if (from.kind === "quantized" && to.kind === "quantized") return undefined;
  const requirement = `must have element type ${showType(from)} like ${input.label}`;
  const help = `keep ${showType(from)} in the result, and convert it with a separate op`;
  return ofKind("element-type", output.fault(requirement, help, `has ${showType(to)}`));
}

export const reshape: Verifier = (view) => {
  const [input, shape, output] = [view.get("input"), view.get("shape"), view.get("output")];
  return (
    rankFault(shape, 1) ??
    ofKind("result-shape", reshapedCountFault(input, output)) ??
    ofKind("operand-value", reshapeSizesFault(input, shape)) ??
    (shape.numbers ? resultFault(output, reshaped(input, shape)) : perAxisFault(shape, output)) ??
    reshapedElementFault(input, output)
  );
};

export const transpose: Verifier = (view) => {
  const [input, perm, output] = [view.get("input"), view.get("perm"), view.get("output")];
  const [{ shape }, written] = [input, perm.numbers];
  const badLength = input.staticShape && perAxisFault(perm, input);
  if (badLength || !written) return badLength;
  const badAxis = shape && axisFault(view, "perm", written, shape.length);
  if (badAxis) return badAxis;
  const axes = written.map((axis) => fromFront(axis, shape?.length ?? 0));
  if (firstRepeated(axes) !== undefined) {
    return ofKind(
      "operand-value",
      perm.fault("must name no axis twice", "name each axis once", `is ${showNumbers(written)}`),
    );
  }
  return (
    input.staticShape &&
    output.staticShape &&
    resultFault(
      output,
      axes.map((axis) => input.size(axis)),
    )
  );
};

export const slice: Verifier = (view) => {
  const [input, begin, size] = [view.get("input"), view.get("begin"), view.get("size")];
  const allStatic = input.staticShape && begin.staticShape && size.staticShape;
  const badLength = allStatic && (perAxisFault(begin, input) ?? perAxisFault(size, input));
  if (badLength) return badLength;
  const [starts, lengths] = [begin.numbers, size.numbers];
  const badBounds =
    numberBelowFault(begin, 0, "count from the front, or use tfl.strided_slice") ??
    numberBelowFault(size, -1, "use -1 for the rest of an axis") ??
    firstFault(starts && lengths && input.staticShape, (available, axis) => {
      const [start = 0, length = 0] = [starts?.[axis], lengths?.[axis]];
      const end = start + Math.max(length, 0);
      return end > available ? sliceOutside(start > available ? begin : size, axis, available, end) : undefined;
    });
  return ofKind("operand-value", badBounds);
};

export const stridedSlice: Verifier = (view) => {
  const { rank } = view.get("input");
  if (rank === undefined) return undefined;
  return firstFault(["begin", "end", "strides"], (name) => {
    const bounds = view.get(name);
    const badRank = rankFault(bounds, 1);
    if (badRank || (bounds.count ?? 0) <= rank) return badRank;
    const requirement = `must have at most one item for each axis of \`input\` (${rank})`;
    return operandFault(bounds, requirement, "reshape the input to add its new axes first");
  });
};

export const gather: Verifier = (view) => {
  const params = view.get("params");
  if (dataTypeOf(params)?.text !== "!tf_type.string" || (params.rank ?? 1) === 1) return undefined;
  return operandFault(params, "must have rank 1 where it holds strings", "reshape it to rank 1");
};

export const scatterNd: Verifier = (view) => {
  const [updates, shape, output] = [view.get("updates"), view.get("shape"), view.get("output")];
  const indices = view.get("indices").staticShape;
  const depth = indices?.at(-1);
  if (!indices || !updates.staticShape || depth === undefined) return undefined;
  const batch = indices.slice(0, -1);
  const help = "give updates the leading dimensions of indices, then those of the slice that one index picks";
  if (batch.some((size, axis) => size !== updates.size(axis))) {
    return operandFault(updates, `must begin with ${showShape(batch)}, like \`indices\``, help);
  }
  const piece = updates.staticShape.slice(batch.length);
  const rank = depth + piece.length;
  if ((shape.count ?? rank) !== rank) {
    return operandFault(
      shape,
      `must have the ${rank} items that \`indices\` and \`updates\` call for`,
      `list ${rank} sizes`,
    );
  }
  const badSizes =
    perAxisFault(shape, output) ?? ofKind("operand-value", numberBelowFault(shape, 1, "give every size"));
  const sizes = shape.numbers;
  if (badSizes || !sizes) return badSizes;
  if (piece.some((size, axis) => size !== sizes[depth + axis])) {
    return operandFault(updates, `must end with ${showShape(sizes.slice(depth))}, like the sizes in \`shape\``, help);
  }
  return output.staticShape && resultFault(output, sizes);
};

function bitcastWidth(element: Type): number | undefined {
  if (element.kind === "quantized") return bitWidth(element);
  return element.kind === "integer" || element.kind === "float" ? Math.max(element.width, 8) : undefined;
}

export const bitcast: Verifier = (view) => {
  const input = view.get("input");
  const [from, to] = [dataTypeOf(input), dataTypeOf(view.get("output"))];
  if (!from || !to || !input.staticShape) return undefined;
  const [fromBits, toBits] = [bitcastWidth(from), bitcastWidth(to)];
  if (!fromBits || !toBits || (fromBits % toBits !== 0 && toBits % fromBits !== 0)) {
    return ofKind("element-type", {
      op: view.op,
      part: { result: 0 },
      message: `tfl.bitcast cannot view ${showType(from)} as ${showType(to)}`,
      help: "use integer, float or quantized types where one width is a multiple of the other",
    });
  }
  const ratio = toBits / fromBits;
  if (ratio <= 1 || (input.staticShape.at(-1) ?? 1) % ratio === 0) return undefined;
  const requirement = `must have ${ratio} elements along its last axis for each ${showType(to)}`;
  return operandFault(input, requirement, `make the last dimension a multiple of ${ratio}`);
};
