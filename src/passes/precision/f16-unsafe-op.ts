import { operatorOf, opsComputing } from "../../analysis/arithmetic.ts";
import { boundsOf } from "../../analysis/bounds.ts";
import { constantScalar } from "../../analysis/constants.ts";
import { keepsElements, producerOf, usedOnlyAs } from "../../analysis/flow.ts";
import { typeCauseOf } from "../../analysis/type-origin.ts";
import type { Operation } from "../../ast/operation.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import { forOps } from "../checks/combine.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const LARGEST_F16 = 65504;

const isOnlyDividedBy = usedOnlyAs(
  ({ op, operand }) => operatorOf(op) === "reciprocal" || (operatorOf(op) === "divide" && operand === 1),
  (use) =>
    keepsElements(use) || (operatorOf(use.op) === "add" && use.op.operands.some((each) => constantScalar(each) === 1)),
);

function isSafeExp({ operands: [input], results: [result] }: Operation): boolean {
  if (boundsOf(input)[1] <= Math.log(LARGEST_F16)) return true;
  // In ELU, a select has put 0 in the place of the large inputs.
  const select = producerOf(input);
  if (operatorOf(select) === "select" && select?.operands.some((each) => constantScalar(each) === 0)) return true;
  // In a sigmoid, 1 / (1 + infinity) is the right answer.
  return isOnlyDividedBy(result);
}

function isSafePower({ operands: [base, exponent] }: Operation): boolean {
  const [least, greatest] = boundsOf(exponent);
  const magnitude = Math.max(1, ...boundsOf(base).map(Math.abs));
  return least >= 0 && (greatest <= 1 || magnitude === 1 || magnitude ** greatest <= LARGEST_F16);
}

const unsafeInF16 =
  (outcome: string, isSafe?: (op: Operation) => boolean): Check =>
  (op) => {
    const input = op.operand(0);
    if (dataTypeOf(input)?.text !== "f16" || isSafe?.(op.node)) return undefined;
    return {
      at: input,
      message: `${op.name} in f16 ${outcome}`,
      label: "has f16",
      notes: ["TensorFlow's automatic mixed precision keeps this operation in f32 (its f16 deny list)"],
      help: "cast the input to f32, and narrow the result only once it is small again",

      cause: typeCauseOf(input.value),
    };
  };

export const f16UnsafeOp = defineRule({
  id: "precision/f16-unsafe-op",
  severity: "warning",
  stage: "advice",
  summary: "Exponentials, powers and losses should not be computed in f16.",
  why: "f16 ends at 65504, which exp(11.1) and 256² pass. TensorFlow's automatic mixed precision refuses to narrow these ops, but nothing stops a cast. An input that is bounded, as in exp(x - max(x)), is left alone. So is bf16, which has the range of f32.",
  references: ["tensorflow:tensorflow/core/grappler/optimizers/auto_mixed_precision_lists.h"],
  examples: examplePair((type) => exampleOf("tf.Exp", [type], type), "tensor<8xf16>", "tensor<8xf32>"),
  // Grappler's f16 deny list in TensorFlow 2.19. Its Sum and Mean belong to precision/long-sum.
  checks: {
    ...forOps(opsComputing("exp"), unsafeInF16("overflows to infinity for inputs from 11.1 up", isSafeExp)),
    ...forOps(opsComputing("power"), unsafeInF16("overflows easily: 256 squared is infinity", isSafePower)),
    "tf.L2Loss": unsafeInF16("overflows easily: a single element of 256 makes it infinite"),
    ...forOps(
      ["tf.SoftmaxCrossEntropyWithLogits", "tf.SparseSoftmaxCrossEntropyWithLogits"],
      unsafeInF16("rounds the loss to 3 digits, and its gradients below 3e-8 underflow to 0"),
    ),
  },
});
