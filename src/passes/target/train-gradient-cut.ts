import { operatorOf } from "../../analysis/arithmetic.ts";
import { isTrainable, regainsFloat, staysData, wantsGradient } from "../../analysis/gradients.ts";
import { isCompensated } from "../../analysis/numbers/compensation.ts";
import { numbersAround, termsOf } from "../../analysis/numbers/numbers.ts";
import { findUser, isAny, isLayer, sourcesOf } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { CASTS } from "../../analysis/op-classes.ts";
import { dialectOf } from "../../ast/navigation.ts";
import type { Operation } from "../../ast/operation.ts";
import { dataTypeOf, showType } from "../../ast/type-queries.ts";
import { elementTypeFacts } from "../../targets/element-types.ts";
import { forOps } from "../checks/combine.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const IN_TENSORFLOW = {
  notes: ["TensorFlow gives None for the gradient of all that comes before, without an error"],
  help: "stay in a float type: use tf.quantization.fake_quant_with_min_max_vars, or x + tf.stop_gradient(rounded - x)",
};
const ELSEWHERE = {
  notes: ["all that comes before gets no gradient along this path, without an error"],
  help: "stay in a float type, and let the gradient bypass the rounding: x + stop_gradient(rounded - x)",
};

/** A softmax that is spelled out uses its input twice. */
const isInSoftmax = isAny("max", "subtract", "sum", "divide", "convert");
/** What turns a chosen index into a layer's input: a cast, a one-hot row or a look-up. */
const encodesChoice = isAny("move", "convert", "oneHot", "compare", "gather", "readRows", "join", "select");
const encodes = (user: Term) =>
  encodesChoice(user) || (user.inputs.length === 2 && user.inputs.some((input) => input.constant !== undefined));
const hasOneUser = ({ users }: Term) => users.every((user) => user.op === users[0]?.op);

/** An arg-max between two layers, where nothing else takes the first one's result to the loss. */
function cutByArgmax(argmax: Term): Finding | undefined {
  const isOnlyPath = (term: Term) =>
    hasOneUser(term) || term.users.every((user) => user.id < argmax.id && isInSoftmax(user));
  const before = sourcesOf(argmax.inputs[0], (term) => isOnlyPath(term) && !isLayer(term)).find(
    (term) => isLayer(term) && isOnlyPath(term),
  );
  const after = before && findUser(argmax, isLayer, encodes);
  if (!after || !wantsGradient(argmax.op.operands[0]) || isCompensated(argmax)) return undefined;
  return {
    at: argmax.op,
    message: `${argmax.op.name} between two layers cuts the gradient: its ${argmax.typeName} indices have none`,
    related: [
      { at: before.op, message: "this layer gets no gradient" },
      { at: after.op, message: "the choice feeds this layer" },
    ],
    help: "pass on a softmax of the scores, or let the gradient bypass the choice: soft + stop_gradient(hard - soft)",
  };
}

const roundTrip = (type: string) => `func.func @main(%w: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tf.Cast"(%w) : (tensor<8xf32>) -> tensor<8x${type}>
  %1 = "tf.Square"(%0) : (tensor<8x${type}>) -> tensor<8x${type}>
  %2 = "tf.Cast"(%1) : (tensor<8x${type}>) -> tensor<8xf32>
  func.return %2 : tensor<8xf32>
}`;

export const trainGradientCut = defineRule({
  id: "target/train-gradient-cut",
  severity: "warning",
  stage: "target",
  targets: ["train"],
  summary: "On train, float data should not pass through a type that has no gradient.",
  why: "TensorFlow takes no gradient through integers, quantized types or 8-bit floats. Whatever comes before such a cast gets None, or only the gradient of its other paths, with no error. An arg-max between two layers cuts it too. Masks, indices, paths behind tf.StopGradient and straight-through estimators are not reported.",
  references: ["tensorflow:tensorflow/python/eager/backprop_util.py"],
  examples: examplePair(roundTrip, "i32", "bf16"),
  checks: forOps([...CASTS, "tf.QuantizeV2", "tf.UniformQuantize"], (op, context) => {
    const [input, output] = [op.operand(0), op.result()];
    const [from, to] = [dataTypeOf(input), dataTypeOf(output)];
    if (!from || !to || !isTrainable(input) || isTrainable(output) || to.text === "i1") return undefined;
    const isTensorFlow = dialectOf(op.name) === "tf";
    // Other frameworks do take gradients through 8-bit floats.
    if (!elementTypeFacts(to) || (to.kind === "float" && !isTensorFlow)) {
      context.uncheckedOn("train", op);
      return undefined;
    }
    if (!output.value || !staysData(output.value) || !wantsGradient(input.value)) return undefined;
    if (termsOf(output.value).every(isCompensated)) return undefined;
    const back = regainsFloat(output.value)?.op;
    return {
      at: output,
      message: `${op.name} from ${showType(from)} to ${showType(to)} cuts the gradient: ${showType(to)} has none`,
      label: "no gradient passes this point",

      related: back && [{ at: back, message: "the data becomes a float again here" }],
      ...(isTensorFlow ? IN_TENSORFLOW : ELSEWHERE),
    };
  }),
  checkModule(module) {
    const mayChoose = (op: Operation) =>
      operatorOf(op) === "argmax" || (op.results.length === 2 && operatorOf(op) === "reduce");
    return module.ops.some(mayChoose)
      ? numbersAround(module.root)
          .computing("argmax")
          .flatMap((term) => cutByArgmax(term) ?? [])
      : [];
  },
});
