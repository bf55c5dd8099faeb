import { type Weight, weightsAmong } from "../../analysis/weights.ts";
import { andList, counted } from "../../diagnostics/wording.ts";
import { MIN_WEIGHT_ELEMENTS, QUANTIZABLE_OPS, UNKNOWN_WEIGHT_USERS } from "../../targets/weight-quantizer.ts";
import { defineRule, type RuleContext } from "../rule.ts";

const example = (name: string, type: string) => {
  const tensor = `tensor<32x32x${type}>`;
  return `func.func @main(%x: ${tensor}) -> ${tensor} {
  %w = "tf.Const"() {value = dense<0.25> : ${tensor}} : () -> ${tensor}
  %0 = "${name}"(%x, %w) : (${tensor}, ${tensor}) -> ${tensor}
  func.return %0 : ${tensor}
}`;
};

const weightRule = {
  severity: "warning",
  verifier: false,
  targets: ["quantize"],
  options: {
    minElements: { default: MIN_WEIGHT_ELEMENTS, description: "The quantizer's min_num_elements_for_weights." },
  },
} as const;

const skipped = ({ module, options }: RuleContext<{ minElements: number }>, reason: Weight["skippedFor"]): Weight[] =>
  weightsAmong(module.ops).filter(
    ({ elements, skippedFor }) => skippedFor === reason && elements >= options.minElements,
  );

const placeOf = ({ op, use, element, elements }: Weight) => ({
  op: use.op,
  part: { operand: use.operand },
  label: `stays ${element.text}`,
  related: [{ op, message: `this weight has ${counted(elements, "element")}` }],
});

export const quantizeWeightType = defineRule<{ minElements: number }>({
  ...weightRule,
  id: "target/quantize-weight-type",
  summary: "On quantize, weights should be f32 or bf16.",
  why: "TensorFlow's weight quantizer passes over f16 and f64 weights without a diagnostic, and reports success on a model that is no smaller.",
  examples: { failing: example("tf.MatMul", "f16"), passing: example("tf.MatMul", "bf16") },
  checkModule(context) {
    for (const weight of skipped(context, "type")) {
      context.report({
        ...placeOf(weight),
        message: `the quantizer will silently skip this ${weight.element.text} weight of ${weight.use.op.name}: it takes only f32 or bf16`,
        help: "export the model with f32 weights, and quantize that",
      });
    }
  },
});

export const quantizeWeightOp = defineRule<{ minElements: number }>({
  ...weightRule,
  id: "target/quantize-weight-op",
  summary: "On quantize, weights should feed an op that the quantizer knows.",
  why: "TensorFlow's weight quantizer goes by a short list of ops. It lacks close relatives of some, such as tf.BatchMatMulV3, and passes over their weights without a diagnostic.",
  examples: { failing: example("tf.BatchMatMul", "f32"), passing: example("tf.BatchMatMulV2", "f32") },
  checkModule(context) {
    for (const weight of skipped(context, "op")) {
      const { name } = weight.use.op;
      const known = UNKNOWN_WEIGHT_USERS.get(name);
      context.report({
        ...placeOf(weight),
        message: `the quantizer will silently skip this ${weight.element.text} weight, since it does not know ${name}`,
        notes: [`it quantizes the weights of ${andList([...QUANTIZABLE_OPS])}`],
        help: known ? `use ${known} instead` : "express the layer with one of those ops, or accept its float weights",
      });
    }
  },
});
