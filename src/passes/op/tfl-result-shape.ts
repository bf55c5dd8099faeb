// Where the operands are themselves wrong they give no shape, and that is left to the rules on operands.

import { operatorOf } from "../../analysis/flatbuffer.ts";
import { entryBlock } from "../../ast/navigation.ts";
import { sum } from "../../ast/numbers.ts";
import { firstRepeated } from "../../ast/sizes.ts";
import { DYNAMIC, type Shape } from "../../ast/types.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { firstFinding } from "../checks/combine.ts";
import { unmet } from "../checks/requirement.ts";
import { hasShape } from "../checks/shape.ts";
import { batchProduct, keepsElementCount, knownProduct, reshaped } from "../checks/tensor-ops.ts";
import { concatenationExample } from "../checks/tfl/examples.ts";
import {
  chosenAxis,
  convolutionWindows,
  permutation,
  scatteredShape,
  splitAxis,
  splitSizesFit,
  TFL_VERIFIERS,
} from "../checks/tfl/ops.ts";
import { examplePair } from "../example.ts";
import { listOf } from "../finding.ts";
import { type Check, defineRule } from "../rule.ts";

const resultsAre = (op: OpView, shapeAt: (index: number) => Shape | undefined) =>
  firstFinding(op.results, (result, at) => hasShape(result, shapeAt(at)));

const concatenation: Check = (op) => {
  const along = chosenAxis(op, "axis", "output");
  const sizes = along && op.values("values").map(({ shape }) => shape?.[along.axis] ?? DYNAMIC);
  if (!along || !sizes || sizes.includes(DYNAMIC)) return undefined;
  return hasShape(along.tensor, along.shape.with(along.axis, sum(sizes)));
};

const split: Check = (op) => {
  const [along, count] = [splitAxis(op), op.results.length];
  if (!along || along.size % count !== 0) return undefined;
  return resultsAre(op, () => along.shape.with(along.axis, along.size / count));
};

const splitV: Check = (op) => {
  const [along, sizes] = [splitAxis(op), op.operand("size_splits").numbers];
  if (!along || !sizes || splitSizesFit(op)) return undefined;
  const rest = along.size - sum(sizes.filter((size) => size !== DYNAMIC));
  return resultsAre(op, (at) => along.shape.with(along.axis, sizes[at] === DYNAMIC ? rest : (sizes[at] ?? DYNAMIC)));
};

const transpose: Check = (op) => {
  const [shape, axes] = [op.operand("input").staticShape, permutation(op)];
  if (!shape || !op.result().staticShape || !axes || firstRepeated(axes) !== undefined) return undefined;
  return hasShape(
    op.result(),
    axes.map((axis) => shape[axis] ?? DYNAMIC),
  );
};

const fullyConnected: Check = (op) => {
  const [inputs, filter, outputs] = [op.operand("input").count, op.operand("filter"), op.result().count];
  const [units, depth] = filter.staticShape ?? [];
  if (inputs === undefined || outputs === undefined || filter.rank !== 2 || !units) return undefined;
  const rows = depth ? inputs / depth : Math.floor(outputs / units);
  if (outputs === rows * units || !Number.isInteger(rows) || op.attribute("weights_format").string !== "DEFAULT")
    return undefined;
  const help = `give the result the shape [${rows}, ${units}], or correct the operands`;
  return unmet(op.result(), `must have ${rows} × ${units} elements`, help, `has ${outputs}`);
};

const conv2d: Check = (op) => {
  const windows = convolutionWindows(op);
  if (!windows || windows.some((window) => window && (window.places ?? -1) < 0)) return undefined;
  const spatial = windows.map((window) => window?.places ?? DYNAMIC);
  return hasShape(op.result(), [op.operand("input").size(0), ...spatial, op.operand("filter").size(0)]);
};

const sequenceLstm: Check = (op) => {
  const [input, state] = [op.operand("input"), op.operand("input_activation_state")];
  return input.rank === 3 && state.rank === 2 ? hasShape(op.result(), input.shape?.with(2, state.size(1))) : undefined;
};

const FAKE_QUANT_OPS = [
  "tf.FakeQuantWithMinMaxArgs",
  "tf.FakeQuantWithMinMaxVars",
  "tf.FakeQuantWithMinMaxVarsPerChannel",
];

const wrappedFakeQuant: Check = (op) => {
  const misfit = hasShape(op.result(), op.operand("input").shape);
  return misfit && FAKE_QUANT_OPS.includes(entryBlock(op.node)?.ops[0]?.name ?? "") ? misfit : undefined;
};

const reshape: Check = (op) => {
  const [input, result] = [op.operand("input"), op.result()];
  const shape = reshaped(input, op.operand("shape"));
  const found = keepsElementCount(input, result) ?? hasShape(result, shape);
  // No kernel can reshape to another number of elements, so that stays an error in a model file.
  const mayFit = shape && knownProduct(shape) % knownProduct(input.shape ?? []) === 0;
  return found && (mayFit ? found : { ...found, severity: "error" });
};

const RESIZED =
  "the interpreter resizes the result, so its users get another shape than the model says; TFLite Micro does not";

/** A model file is past the verifier, and its kernels work out the shapes anew. */
const unlessResized =
  (check: Check): Check =>
  (op, context) =>
    listOf(check(op, context)).map((found) =>
      found.severity || !operatorOf(op.node)
        ? found
        : { ...found, severity: "warning", notes: [...(found.notes ?? []), RESIZED] },
    );

const CHECKS: Readonly<Record<string, Check>> = {
  "tfl.batch_matmul": (op) => hasShape(op.result(), batchProduct(op)),
  "tfl.concatenation": concatenation,
  "tfl.conv_2d": conv2d,
  "tfl.custom_tf": wrappedFakeQuant,
  "tfl.fully_connected": fullyConnected,
  "tfl.prelu": (op) => op.result().staticShape && hasShape(op.result(), op.operand("input").staticShape),
  "tfl.reshape": reshape,
  "tfl.scatter_nd": (op) => op.result().staticShape && hasShape(op.result(), scatteredShape(op)),
  "tfl.split": split,
  "tfl.split_v": splitV,
  "tfl.transpose": transpose,
  "tfl.transpose_conv": (op) => hasShape(op.result(), op.operand("output_shape").numbers),
  "tfl.unidirectional_sequence_lstm": sequenceLstm,
  "tfl.unpack": (op) => {
    const along = chosenAxis(op, "axis", "input");
    return along && resultsAre(op, () => along.shape.toSpliced(along.axis, 1));
  },
};

export const tflResultShape = defineRule({
  id: "op/tfl-result-shape",
  severity: "error",
  stage: "verifier",
  summary: "The result of a TFLite op must have the shape that its operands give.",
  why: "TFLite's verifier works the shape out for its layers, and for the ops that join, split, reshape and transpose. It rejects a declared shape that contradicts it. In a .tflite file that is a warning, since the interpreter resizes the result.",
  references: TFL_VERIFIERS,
  examples: examplePair(
    (result) => concatenationExample("tensor<2x3xf32>", result),
    "tensor<5x3xf32>",
    "tensor<4x3xf32>",
  ),
  checks: Object.fromEntries(Object.entries(CHECKS).map(([name, check]) => [name, unlessResized(check)])),
});
