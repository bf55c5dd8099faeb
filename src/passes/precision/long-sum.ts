import { operatorOf, opsComputing } from "../../analysis/arithmetic.ts";
import { constantNumbers, constantScalar } from "../../analysis/constants.ts";
import { exactIntegerLimit } from "../../analysis/conversion-loss.ts";
import { producerOf } from "../../analysis/flow.ts";
import { knownShapeOf } from "../../analysis/known-shape.ts";
import { regionReduction } from "../../analysis/reducers.ts";
import { typeCauseOf } from "../../analysis/type-origin.ts";
import { asNumbers } from "../../ast/attribute-queries.ts";
import { product } from "../../ast/numbers.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { dataTypeOf, elementCount, isHalf } from "../../ast/type-queries.ts";
import { DYNAMIC } from "../../ast/types.ts";
import { counted } from "../../diagnostics/wording.ts";
import { forOps } from "../checks/combine.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule, type RuleContext } from "../rule.ts";

type Limits = Record<"maxSumTerms" | "maxF16Terms" | "maxBf16Terms", number>;

/** How many numbers go into one result: at least `count`, and more where a dimension is `dynamic`. */
interface Terms {
  readonly count: number;
  readonly dynamic: boolean;
}

function termsAlong(input: Value | undefined, axes: readonly number[] | undefined): Terms | undefined {
  const shape = knownShapeOf(input);
  const sizes = shape?.filter((_, axis) => axes?.includes(axis) || axes?.includes(axis - shape.length));
  return (
    axes && sizes && { count: product(sizes.filter((size) => size !== DYNAMIC)), dynamic: sizes.includes(DYNAMIC) }
  );
}

function termsOfReduction({ operands: [input, axes], results: [result] }: Operation): Terms | undefined {
  const [before, after] = [elementCount(input?.type), elementCount(result?.type)];
  return before && after
    ? { count: Math.floor(before / after), dynamic: false }
    : termsAlong(input, constantNumbers(axes));
}

function termsOfRegionOp(op: Operation): Terms | undefined {
  if (regionReduction(op) !== "sum") return undefined;
  if (operatorOf(op) === "reduce") return termsAlong(op.operands[0], asNumbers(op.attributes.get("dimensions")));
  const window = asNumbers(op.attributes.get("window_dimensions"));
  return window && { count: product(window), dynamic: false };
}

/** JAX spells a cumulative sum as a window as long as the axis, with a result for every position. */
function isRunningSum(op: Operation): boolean {
  const operator = operatorOf(op);
  return (
    operator === "cumsum" || (operator === "reduceWindow" && op.operands[0]?.type.text === op.results[0]?.type.text)
  );
}

/** The gradient of a softmax is such a sum, and it is no larger than its largest term. */
function isWeightedAverage(op: Operation): boolean {
  const terms = producerOf(op.operands[0]);
  const factors = operatorOf(terms) === "multiply" ? terms?.operands : undefined;
  return factors?.some((factor) => operatorOf(producerOf(factor)) === "softmax") ?? false;
}

function termsOf(op: Operation): Terms | undefined {
  if (op.regions.length > 0) return termsOfRegionOp(op);
  if (operatorOf(op) !== "cumsum") return termsOfReduction(op);
  const axis = knownShapeOf(op.operands[0])?.length === 1 ? 0 : constantScalar(op.operands[1]);
  return axis === undefined ? undefined : termsAlong(op.operands[0], [axis]);
}

function overflowNote(isMean: boolean, count: number): string {
  if (isMean && count > 65504) return "the count itself overflows f16 to infinity, so the mean comes out as 0 or NaN";
  return `a total beyond 65504 overflows to infinity${isMean ? ", before the mean divides it" : ""}`;
}

const example = (type: string) =>
  exampleOf("tf.Sum", [`tensor<5000x3x${type}>`, "dense<0> : tensor<i32>"], `tensor<3x${type}>`);

export const longSum = defineRule({
  id: "precision/long-sum",
  severity: "warning",
  stage: "advice",
  summary: "A long sum or mean should not accumulate in f16, nor a long cumulative sum in f16 or bf16.",
  why: "A running total stops growing once its terms fall below its rounding step: 5000 ones add up to 2048 in f16, and their cumulative sum ends at 256 in bf16. Beyond 65504 an f16 total, or the count that a mean divides by, is infinite. Sum and Mean are on the f16 deny list of TensorFlow's automatic mixed precision; in bf16 they are sound.",
  references: ["tensorflow:tensorflow/core/grappler/optimizers/auto_mixed_precision_lists.h"],
  examples: examplePair(example, "f16", "f32"),
  options: {
    maxSumTerms: {
      default: 256,
      description: "The most terms of an f16 Sum or Mean in tf or tfl. A dynamic dimension counts as more.",
    },
    maxF16Terms: { default: 2048, description: "The most terms of an f16 cumulative sum or StableHLO reduction." },
    maxBf16Terms: { default: 256, description: "The most terms of a bf16 cumulative sum." },
  },

  checks: forOps(
    opsComputing("sumOver", "meanOver", "cumsum", "reduce", "reduceWindow"),
    (op, { options }: RuleContext<Limits>) => {
      const type = dataTypeOf(op.result());
      if (!type || !isHalf(op.result()) || (type.text === "bf16" && !isRunningSum(op.node))) return undefined;
      const operator = operatorOf(op.node);
      const denied = (operator === "sumOver" || operator === "meanOver") && !isWeightedAverage(op.node);
      const limit = denied ? options.maxSumTerms : type.text === "f16" ? options.maxF16Terms : options.maxBf16Terms;
      const terms = termsOf(op.node);
      if (!terms || (terms.count <= limit && !(denied && terms.dynamic))) return undefined;
      const amount = terms.count <= limit ? "a dynamic number of values" : counted(terms.count, "value");
      const atLeast = terms.dynamic && terms.count > limit ? "at least " : "";

      return {
        at: op.operand(0),
        message: `${op.name} adds up ${atLeast}${amount} in ${type.text}, which may lose its later terms${type.text === "f16" ? " or overflow" : ""}`,
        label: `accumulated in ${type.text}`,
        notes: [
          `every partial sum is rounded, and a running sum of ones stops at ${exactIntegerLimit(type)}`,
          ...(type.text === "f16" ? [overflowNote(operator === "meanOver", terms.count)] : []),
        ],
        help: `cast the input to f32, and the result back to ${type.text} if it fits`,

        cause: typeCauseOf(op.operand(0).value),
      };
    },
  ),
});
