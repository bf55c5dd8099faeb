import { operatorOf, opsComputing } from "../../analysis/arithmetic.ts";
import { boundsOf } from "../../analysis/bounds.ts";
import { constantScalar } from "../../analysis/constants.ts";
import { keepsElements, producerOf, usedOnlyAs } from "../../analysis/flow.ts";
import { typeCauseOf } from "../../analysis/type-origin.ts";
import type { Operation } from "../../ast/operation.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import { exampleOf } from "../example.ts";
import { defineRule } from "../rule.ts";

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

interface Hazard {
  readonly outcome: string;
  readonly isSafe?: (op: Operation) => boolean;
}

const hazardOf = (names: string[], hazard: Hazard) => names.map((name) => [name, hazard] as const);

/** Grappler's f16 deny list (auto_mixed_precision_lists.h, 2.19). Its Sum and Mean belong to precision/long-sum. */
const HAZARDS: ReadonlyMap<string, Hazard> = new Map([
  ...hazardOf(opsComputing("exp"), { outcome: "overflows to infinity for inputs from 11.1 up", isSafe: isSafeExp }),
  ...hazardOf(opsComputing("power"), { outcome: "overflows easily: 256 squared is infinity", isSafe: isSafePower }),
  ...hazardOf(["tf.L2Loss"], { outcome: "overflows easily: a single element of 256 makes it infinite" }),
  ...hazardOf(["tf.SoftmaxCrossEntropyWithLogits", "tf.SparseSoftmaxCrossEntropyWithLogits"], {
    outcome: "rounds the loss to 3 digits, and its gradients below 3e-8 underflow to 0",
  }),
]);

const example = (type: string): string => exampleOf("tf.Exp", [`tensor<8x${type}>`], `tensor<8x${type}>`);

export const f16UnsafeOp = defineRule({
  id: "precision/f16-unsafe-op",
  severity: "warning",
  verifier: false,
  summary: "Exponentials, powers and losses should not be computed in f16.",
  why:
    "f16 ends at 65504, which exp(11.1) and 256² pass. TensorFlow's automatic mixed precision refuses to narrow these " +
    "ops, but nothing stops a cast. An input that is bounded, as in exp(x - max(x)), is left alone. So is bf16, which " +
    "has the range of f32.",
  examples: { failing: example("f16"), passing: example("f32") },
  ops: [...HAZARDS.keys()],
  concerns: (op) => dataTypeOf(op.operands[0])?.text === "f16",
  check(op, { report }) {
    const hazard = HAZARDS.get(op.name);
    if (!hazard || hazard.isSafe?.(op)) return;
    report({
      op,
      part: { operand: 0 },
      message: `${op.name} in f16 ${hazard.outcome}`,
      label: "has f16",
      notes: ["TensorFlow's automatic mixed precision keeps this operation in f32 (its f16 deny list)"],
      help: "cast the input to f32, and narrow the result only once it is small again",
      cause: typeCauseOf(op.operands[0]),
    });
  },
});
