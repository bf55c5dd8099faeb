import { between, magnitudeOf } from "../../analysis/numbers/interval.ts";
import { within } from "../../analysis/numbers/range.ts";
import { isAny, isUsedOnlyAs, sourcesOf } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { showNumber, tooLargeToSquare } from "../checks/precision/rounding.ts";
import { forOperators, forTerms, inputCauseOf, inputPlace, type TermCheck } from "../checks/precision/terms.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const isOne = (term: Term) => term.constant === 1;

const isOnlyDividedBy = (term: Term): boolean =>
  isUsedOnlyAs(
    term,
    ({ operator, inputs }, used) => operator === "reciprocal" || (operator === "divide" && inputs[0] !== used),
    (user) => user.operator === "move" || (user.operator === "add" && user.inputs.some(isOne)),
  );

const buildsShift = isAny("move", "convert", "select", "add", "either", "carried");

/** A log-sum-exp and its gradient subtract a maximum that is guarded, or has a logarithm added. */
function isShifted({ core: { operator, inputs, op } }: Term): boolean {
  if (operator !== "subtract") return false;
  // Once a softmax is lowered to loops, its maximum may come through memory or from another kernel.
  const mayBeHidden = op.name === "arith.subf" || op.name === "linalg.sub";
  const isMaximum = mayBeHidden ? isAny("max", "maximum", "unknown", "argument") : isAny("max", "maximum");
  return sourcesOf(inputs[1], buildsShift).some(isMaximum);
}

function isSafeExp(term: Term): boolean {
  const [input] = term.inputs;
  if (!input || isShifted(input) || term.range.greatest < Infinity) return true;
  // In ELU, a select has put 0 in the place of the large inputs.
  if (input.operator === "select" && input.inputs.some((each) => each.constant === 0)) return true;
  // In a sigmoid, 1 / (1 + infinity) is the right answer.
  return isOnlyDividedBy(term);
}

function isSafePower({ inputs: [base, exponent], range }: Term): boolean {
  if (!base || !exponent || magnitudeOf(range) < Infinity) return true;
  // A decay is raised to a count of steps, which no type says is positive.
  const isDecay = magnitudeOf(base.range) <= 1 && !(exponent.range.reached && exponent.range.reached.least < 0);
  return isDecay || within(exponent.range, between(-0.5, 1));
}

const unsafe =
  (outcome: (largest: number) => string, isSafe?: (term: Term) => boolean): TermCheck =>
  (term, context) => {
    const [input] = term.inputs;
    if (!input?.hasShortRange || !input.format || isSafe?.(term)) return undefined;
    return {
      at: inputPlace(term, 0, context),
      message: `${term.op.name} in ${input.typeName} ${outcome(input.format.largest)}`,
      label: `has ${input.typeName}`,
      notes: ["TensorFlow's automatic mixed precision keeps this operation in f32 (its f16 deny list)"],
      help: "cast the input to f32, and narrow the result only once it is small again",
      cause: inputCauseOf(term),
    };
  };

export const f16UnsafeOp = defineRule({
  id: "precision/f16-unsafe-op",
  severity: "warning",
  stage: "advice",
  summary: "Exponentials, powers and losses should not be computed in f16 or an 8-bit float.",
  why: "f16 ends at 65504, which exp(11.1) and 256² pass. TensorFlow's automatic mixed precision refuses to narrow these ops, but nothing stops a cast. An input that is bounded, as in exp(x - max(x)), is left alone, and so is a power of a base below 1. bf16 has the range of f32.",
  references: ["tensorflow:tensorflow/core/grappler/optimizers/auto_mixed_precision_lists.h"],
  examples: examplePair((type) => exampleOf("tf.Exp", [type], type), "tensor<8xf16>", "tensor<8xf32>"),
  // Grappler's f16 deny list in TensorFlow 2.19. Its Sum and Mean belong to precision/long-sum.
  checkModule: forTerms({
    ...forOperators(
      ["exp", "expm1"],
      unsafe((largest) => `overflows for inputs from ${showNumber(Math.log(largest), 3)} up`, isSafeExp),
    ),
    power: unsafe((largest) => `overflows easily: ${tooLargeToSquare(largest)} squared is infinity`, isSafePower),
    halfSquaredNorm: unsafe(
      (largest) => `overflows easily: a single element of ${tooLargeToSquare(largest)} makes it infinite`,
    ),
    crossEntropy: unsafe(() => "rounds the loss to 3 digits, and its gradients below 3e-8 underflow to 0"),
  }),
});
