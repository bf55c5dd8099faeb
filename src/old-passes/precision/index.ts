import type { Rule } from "../rule.ts";
import { castRoundTrip, halfSwap } from "./casts.ts";
import { constantOverflow, constantUnderflow } from "./constant-range.ts";
import { f16UnsafeOp } from "./f16-unsafe-op.ts";
import { infiniteFactor, zeroEpsilon } from "./folded-constants.ts";
import { inexactInteger, inexactPositions } from "./integers.ts";
import { longSum } from "./long-sum.ts";

export const precisionRules: readonly Rule[] = [
  constantOverflow,
  constantUnderflow,
  infiniteFactor,
  zeroEpsilon,
  inexactInteger,
  inexactPositions,
  halfSwap,
  castRoundTrip,
  f16UnsafeOp,
  longSum,
];
