import { compatibleShapes, compatibleSizes, showShape } from "../../../../ast/type-queries.ts";
import { DYNAMIC } from "../../../../ast/types.ts";
import { counted } from "../../../../diagnostics/wording.ts";
import { exampleOf } from "../../../example.ts";
import { firstFault } from "../../../first-fault.ts";
import { defineRule } from "../../../rule.ts";
import type { OpView } from "../../op-view.ts";
import { conflict, RESHAPE } from "../../tensor-faults.ts";
import { type Check, channelsFirst, checksByOp, isConstant, isRanked, isStatic, when } from "./checks.ts";
import { stitchedItemShapes } from "./inferred-shapes.ts";
import { agree, broadcasts, divides, itemPerAxis, prefixOf, rankAtLeast, shapeIs } from "./shape-checks.ts";

const ITEM_PER_AXIS = "give it one item for each sliced axis";

const pairPerBlockAxis = (name: string): Check =>
  shapeIs(name, (view) => [view.get("block_shape").size(0), 2], "a pair for each item of `block_shape`");

const paddingPairs = (...alsoConstant: string[]): Check =>
  when(
    isConstant("padding", ...alsoConstant),
    shapeIs("padding", () => [DYNAMIC, 2], "a pair for each axis"),
  );

const windowFits = (input: string, ...names: string[]): Check[] =>
  names.map((name) => when((view) => view.get(name).rank === 1 && isConstant(name)(view), itemPerAxis(name, input)));

const staticInputsAgree = when(
  isStatic("inputs"),
  agree("inputs", 0, ({ staticShape }) => staticShape),
);

const equalBatches: Check = (view) => {
  const [x, y] = [view.get("x"), view.get("y")];
  const batchAxes = Math.min(x.rank ?? 0, y.rank ?? 0) - 2;
  if (batchAxes <= 0 || compatibleShapes(x.shape?.slice(0, batchAxes), y.shape?.slice(0, batchAxes))) return undefined;
  return conflict(y, "must have the batch axes of", x);
};

const channelAxis = (view: OpView): number => (channelsFirst(view) ? 1 : -1);

const stitchedItemsAgree: Check = (view) => {
  const [indices, items] = [view.all("indices"), stitchedItemShapes(view)];
  const first = items.find((item) => item);
  return firstFault(view.all("data"), (data, at) => {
    const fault = indices[at] && prefixOf(indices[at], data);
    if (fault || !first || compatibleShapes(first, items[at])) return fault;
    return data.fault(`must hold slices of the shape ${showShape(first)}, like the data before it`, RESHAPE);
  });
};

const selectable: Check = (view) => {
  const [condition, a, b] = [view.get("condition"), view.get("then_value"), view.get("else_value")];
  if (!compatibleShapes(a.shape, b.shape)) return conflict(b, "must have the shape of", a);
  const data = a.shape && (a.size(0) !== DYNAMIC || !b.shape) ? a : b;
  if (!condition.rank || data.rank === undefined || condition.rank === data.rank) return undefined;
  if (condition.rank === 1 && data.rank > 0 && compatibleSizes(condition.size(0), data.size(0))) return undefined;
  const requirement = `must be a scalar, or have the rank or just the first axis of ${data.described}`;
  return condition.fault(requirement, "use tf.SelectV2, which broadcasts its operands");
};

const logitsAreMatrix: Check = (view) => {
  const [features, labels] = [view.get("features"), view.get("labels")];
  if (features.rank === undefined || labels.rank === undefined) return undefined;
  if (Math.max(features.rank, labels.rank) === 2) return undefined;
  return features.fault(`must broadcast to rank 2 with ${labels.described}`, "reshape both to [batch, classes]");
};

const formatVector: Check = (view) => {
  const x = view.get("x");
  if ([[2], [4], [4, 2]].some((shape) => compatibleShapes(x.shape, shape))) return undefined;
  return x.fault("must have the shape [2], [4] or [4, 2]", "give it an item, or a pair, for each axis of the format");
};

const sliceHasEachAxis: Check = (view) => {
  const [begin, size, { rank }] = [view.get("begin"), view.get("size"), view.get("input")];
  const [[starts] = [], [sizes] = []] = [begin.exactShape, size.exactShape];
  if (starts === undefined || sizes === undefined) return undefined;
  if (starts !== sizes) return size.fault("must be as long as `begin`", ITEM_PER_AXIS, `has ${counted(sizes, "item")}`);
  if (rank === undefined || rank === starts) return undefined;
  return begin.fault(`must have one item for each axis of \`input\` (${rank})`, ITEM_PER_AXIS, `has ${starts}`);
};

const sliceBoundsAgree: Check = (view) => {
  const bounds = ["begin", "end", "strides"].map((name) => view.get(name));
  const first = bounds.find(({ exactShape }) => exactShape);
  return firstFault(bounds, (tensor) => {
    const [length = DYNAMIC] = tensor.exactShape ?? [];
    if (length >= 32) return tensor.fault("must have fewer than 32 items", ITEM_PER_AXIS);
    if (!first || compatibleShapes(tensor.exactShape, first.exactShape)) return undefined;
    return tensor.fault(`must be as long as ${first.label}`, ITEM_PER_AXIS, `has ${length}`);
  });
};

const oneHandle: Check = (view) => {
  const input = view.get("input");
  return input.staticShape?.some((size) => size !== 1)
    ? input.fault("must hold one handle", "pass one variable")
    : undefined;
};

const biasAdd = (bias: string) => exampleOf("tf.BiasAdd", ["tensor<8x16xf32>", bias], "tensor<8x16xf32>");

export const tfOperandShape = defineRule({
  id: "op/tf-operand-shape",
  severity: "error",
  verifier: true,
  summary: "The shapes of a tf op's operands must fit each other.",
  why: "TensorFlow's verifier compares the sizes that it knows: channels with a filter or a bias, batches, lists that have an item for each axis. A dynamic size always passes.",
  examples: { failing: biasAdd("tensor<8xf32>"), passing: biasAdd("tensor<16xf32>") },
  ...checksByOp({
    BatchMatMul: [equalBatches],
    BatchMatMulV2: [broadcasts("x", "y", 2)],
    BatchToSpace: [
      divides(
        "input",
        "a batch size",
        () => 0,
        "`block_size` squared",
        (view) => (view.integer("block_size") ?? 0) ** 2,
      ),
      shapeIs("crops", () => [2, 2]),
    ],
    BatchToSpaceND: [when(isStatic("block_shape", "crops"), pairPerBlockAxis("crops"))],
    BiasAdd: [shapeIs("bias", (view) => [view.get("value").size(channelAxis(view))], "the channels of `value`")],
    "Concat ConcatV2": [agree("values", 1)],
    ConcatOffset: [agree("shape", 0)],
    "Conv2D Conv3D": [
      divides("input", "a channel count", channelAxis, "the filter's input channels", (view) =>
        view.get("filter").size(-2),
      ),
    ],
    DataFormatVecPermute: [formatVector],
    DynamicStitch: [stitchedItemsAgree],
    "Equal NotEqual": [when((view) => view.flag("incompatible_shape_error", true), broadcasts("x", "y"))],
    Pack: [agree("values", 0)],
    Select: [selectable],
    SetStaticDimensionBounds: [itemPerAxis("static_shape", "input")],
    Slice: [sliceHasEachAxis],
    SoftmaxCrossEntropyWithLogits: [broadcasts("features", "labels"), logitsAreMatrix],
    SpaceToBatchND: [
      when(isStatic("paddings"), pairPerBlockAxis("paddings")),
      rankAtLeast(
        "input",
        "the batch and each block axis",
        (view) => 1 + (view.get("block_shape").staticShape?.[0] ?? view.get("paddings").staticShape?.[0] ?? -1),
      ),
    ],
    SparseSoftmaxCrossEntropyWithLogits: [
      shapeIs("labels", (view) => [view.get("features").size(0)], "the batch of `features`"),
    ],
    Split: [
      divides(
        "value",
        "a size along the split axis",
        (view) => view.get("split_dim").numbers?.[0],
        "the number of results",
        ({ op }) => op.results.length,
      ),
    ],
    "StridedSlice StridedSliceGrad": [sliceBoundsAgree],
    TensorScatterUpdate: [rankAtLeast("tensor", "the length of each index", (view) => view.get("indices").size(-1))],
    Tile: [itemPerAxis("multiples", "input")],
    Transpose: [when(isRanked("y"), itemPerAxis("perm", "x"))],
    "UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentProd UnsortedSegmentSum": [
      (view) => prefixOf(view.get("segment_ids"), view.get("data")),
    ],
    VariableShape: [oneHandle],
    XlaConvV2: [paddingPairs("window_strides", "lhs_dilation", "rhs_dilation", "feature_group_count")],
    XlaReduceWindow: [
      ...windowFits("input", "window_dimensions", "window_strides", "base_dilations", "window_dilations"),
      paddingPairs(),
    ],
    XlaSelectAndScatter: [...windowFits("operand", "window_dimensions", "window_strides"), paddingPairs()],
    "XlaVariadicReduceV2 XlaVariadicSort": [staticInputsAgree],
  }),
});
