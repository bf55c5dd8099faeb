import type { Rule } from "../rule.ts";
import { lossyReducer, lowPrecisionSum } from "./accumulator.ts";
import { groupAssignment } from "./group-assignment.ts";
import { groupConflict } from "./group-conflict.ts";
import { groupSize, keyRank } from "./group-keys.ts";
import { instanceConflict, reductionConflict } from "./instance-conflict.ts";
import { booleanReduction, dividedNonSum, integerMean } from "./reduction.ts";
import { scatterSize } from "./scatter-size.ts";
import { uncheckedKeys } from "./unchecked-keys.ts";

export const allReduceRules: readonly Rule[] = [
  keyRank,
  uncheckedKeys,
  groupSize,
  groupAssignment,
  scatterSize,
  booleanReduction,
  groupConflict,
  instanceConflict,
  reductionConflict,
  integerMean,
  dividedNonSum,
  lossyReducer,
  lowPrecisionSum,
];
