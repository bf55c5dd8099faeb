import { operatorOf } from "../../analysis/arithmetic.ts";
import { searchForward, usedOnlyAs } from "../../analysis/flow.ts";
import { CASTS, CONSTANTS } from "../../analysis/op-classes.ts";
import { regionReduction } from "../../analysis/reducers.ts";
import type { Use } from "../../analysis/uses.ts";
import { defineRule } from "../rule.ts";
import { castConstantExample } from "./examples.ts";
import {
  describeRounding,
  mayLeaveRange,
  overflowing,
  roundingOf,
  showNumber,
  vanishing,
} from "./rounded-constants.ts";

const roundsConstants = (name: string): boolean => CONSTANTS.has(name) || CASTS.has(name);

/** Whether the use wants only a number beyond all others, below or above them, so that an infinity serves as well. */
function takesLimit({ op, operand }: Use, side: "lower" | "upper"): boolean {
  const lower = side === "lower";
  switch (operatorOf(op)) {
    case "compare":
      return true;
    case "maximum":
      return lower;
    case "minimum":
      return !lower;
    case "clip":
      return operand === (lower ? 1 : 2);
    case "clamp":
      return operand === (lower ? 0 : 2);
    case "reduce":
    case "reduceWindow": {
      const result = operand - op.results.length;
      // An arg-max selects among several results, and starts from such a limit too.
      const reduction = regionReduction(op, result);
      return result >= 0 && (reduction === undefined || reduction === (lower ? "max" : "min"));
    }
    default:
      return false;
  }
}

const isLowerLimit = usedOnlyAs((use) => takesLimit(use, "lower"));
const isUpperLimit = usedOnlyAs((use) => takesLimit(use, "upper"));
const multiplication = searchForward(({ op }) => operatorOf(op) === "multiply");

export const constantOverflow = defineRule({
  id: "precision/constant-overflow",
  severity: "warning",
  verifier: false,
  summary: "A constant should not become infinite when it is written in, or cast to, a float type.",
  why:
    "Neither the parser nor a cast says a word: in f16 all from 65520 up is infinity. The usual victim is an attention " +
    "mask of -1e9, which gives NaN when it is multiplied by 0 or fills a whole row of a softmax. A constant that only " +
    "starts a max or min reduction, bounds a value or is compared is left alone, and so is an infinity written in hex.",
  examples: {
    failing: castConstantExample("-1.0e9", "f32", "f16"),
    passing: castConstantExample("-1.0e4", "f32", "f16"),
  },
  ops: roundsConstants,
  concerns: mayLeaveRange,
  check(op, { report }) {
    const rounding = roundingOf(op);
    const [result] = op.results;
    if (!rounding) return;
    const lost = overflowing(rounding).find((value) => !(value < 0 ? isLowerLimit : isUpperLimit)(result));
    if (lost === undefined) return;
    const { place, related, subject } = describeRounding(op, rounding, showNumber(lost));
    const product = multiplication(result)?.op;
    const largest = showNumber(rounding.format.largest);
    report({
      ...place,
      message: `${subject}, where it overflows to ${lost < 0 ? "-" : ""}infinity`,
      label: `${rounding.type.text} ends at ${largest}`,
      related: product ? [...related, { op: product, message: "multiplied here: 0 times infinity is NaN" }] : related,
      help: `use a number within ±${largest}${lost < 0 && rounding.type.text === "f16" ? ", such as -1e4 for a mask" : ""}, or do this step in a wider type`,
    });
  },
});

export const constantUnderflow = defineRule({
  id: "precision/constant-underflow",
  severity: "warning",
  verifier: false,
  summary: "A constant should not become zero when it is written in, or cast to, a float type.",
  why:
    "Neither the parser nor a cast says a word: in f16 all up to 2^-25, about 3e-8, is 0. The usual victim is an " +
    "epsilon such as 1e-12, which then no longer guards its division, root or logarithm.",
  examples: {
    failing: castConstantExample("1.0e-12", "f32", "f16"),
    passing: castConstantExample("1.0e-4", "f32", "f16"),
  },
  options: {
    minLostShare: {
      default: 0.25,
      description: "The share of a constant's non-zero numbers that a cast must lose. Weights always lose a few.",
    },
  },
  ops: roundsConstants,
  concerns: mayLeaveRange,
  check(op, { options, report }) {
    const rounding = roundingOf(op);
    const lost = rounding ? vanishing(rounding) : [];
    if (!rounding || lost[0] === undefined) return;
    if (rounding.source && lost.length < options.minLostShare * rounding.values.filter(Boolean).length) return;
    const { place, related, subject } = describeRounding(op, rounding, showNumber(lost[0]));
    const { smallestSubnormal, fractionBits } = rounding.format;
    const rough = (value: number) => showNumber(value, 2);
    report({
      ...place,
      message: `${subject}, where it underflows to 0`,
      label: `the smallest ${rounding.type.text} above zero is ${rough(smallestSubnormal)}`,
      related,
      notes: ["flushed to zero, an epsilon guards nothing and a factor erases its product"],
      help: `use at least ${rough(smallestSubnormal * 2 ** fractionBits)}, the smallest normal ${rounding.type.text}, or do this step in a wider type`,
    });
  },
});
