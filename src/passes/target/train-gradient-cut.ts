import { isTrainable, regainsFloat, staysData, wantsGradient } from "../../analysis/gradients.ts";
import { CASTS } from "../../analysis/op-classes.ts";
import { dialectOf } from "../../ast/navigation.ts";
import { dataTypeOf, showType } from "../../ast/type-queries.ts";
import { elementTypeFacts } from "../../targets/element-types.ts";
import { forOps } from "../checks/combine.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const IN_TENSORFLOW = {
  notes: ["TensorFlow gives None for the gradient of all that comes before, without an error"],
  help: "stay in a float type: use tf.quantization.fake_quant_with_min_max_vars, or x + tf.stop_gradient(rounded - x)",
};
const ELSEWHERE = {
  notes: ["all that comes before gets no gradient along this path, without an error"],
  help: "stay in a float type, and let the gradient bypass the rounding: x + stop_gradient(rounded - x)",
};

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
  why: "TensorFlow takes no gradient through integers, quantized types or 8-bit floats. Whatever comes before such a cast gets None, or only the gradient of its other paths, with no error. Masks, indices and paths behind tf.StopGradient are not reported.",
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
    const back = regainsFloat(output.value)?.op;
    return {
      at: output,
      message: `${op.name} from ${showType(from)} to ${showType(to)} cuts the gradient: ${showType(to)} has none`,
      label: "no gradient passes this point",

      related: back && [{ at: back, message: "the data becomes a float again here" }],
      ...(isTensorFlow ? IN_TENSORFLOW : ELSEWHERE),
    };
  }),
});
