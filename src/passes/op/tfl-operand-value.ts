import { firstFinding, when } from "../checks/combine.ts";
import { namesEachAxisOnce, noneBelow } from "../checks/numbers.ts";
import { unmet, withHelp } from "../checks/requirement.ts";
import { canReshape, sliceEndsInside } from "../checks/tensor-ops.ts";
import { reshapeExample } from "../checks/tfl/examples.ts";
import { checksScatter, convolutionWindows, permutation, splitSizesFit, TFL_VERIFIERS } from "../checks/tfl/ops.ts";
import { examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const positiveSteps: Check = (op) => {
  const step = convolutionWindows(op)
    ?.flatMap((window) => window?.steps ?? [])
    .find(({ integer = 1 }) => integer < 1);
  return step && unmet(step, "must be positive", "set it to 1 or more", `is ${step.integer}`);
};

const sliceIsInside: Check = (op) => {
  const [begin, size] = [op.operand("begin"), op.operand("size")];
  const [starts, lengths] = [begin.numbers, size.numbers];
  return (
    withHelp(noneBelow(begin, 0), "count from the front, or use tfl.strided_slice") ??
    withHelp(noneBelow(size, -1), "use -1 for the rest of an axis") ??
    firstFinding(starts && lengths && op.operand("input").staticShape, (available, axis) => {
      const [start = 0, length = 0] = [starts?.[axis], lengths?.[axis]];
      return sliceEndsInside(start > available ? begin : size, axis, available, start + Math.max(length, 0));
    })
  );
};

export const tflOperandValue = defineRule({
  id: "op/tfl-operand-value",
  severity: "error",
  stage: "verifier",
  summary: "The constant sizes, offsets, strides and permutations of a TFLite op must be possible for its input.",
  why: "Where such an operand is a constant, TFLite's verifier reads it. It rejects a slice past the end, split sizes that do not add up, an axis named twice, and the like.",
  references: TFL_VERIFIERS,
  examples: examplePair((sizes) => reshapeExample(sizes, "tensor<?x?xf32>"), "[4, -1]", "[3, -1]"),
  checks: {
    "tfl.conv_2d": positiveSteps,
    "tfl.reshape": (op) => canReshape(op.operand("input"), op.operand("shape")),
    "tfl.scatter_nd": when(checksScatter, (op) => noneBelow(op.operand("shape"), 1)),
    "tfl.slice": sliceIsInside,
    "tfl.split_v": splitSizesFit,
    "tfl.transpose": (op) => namesEachAxisOnce(op.operand("perm"), permutation(op)),
  },
});
