import type { Rule } from "../../rule.ts";
import { attribute } from "./rules/attribute.ts";
import { bitcast } from "./rules/bitcast.ts";
import { channel, permutePairs, reducerResult, reducerType, replicaGroups } from "./rules/collectives.ts";
import { constantShape } from "./rules/constant-shape.ts";
import { customCall } from "./rules/custom-call.ts";
import { decomposition } from "./rules/decomposition.ts";
import { dialectType } from "./rules/dialect-type.ts";
import { dimensions } from "./rules/dimensions.ts";
import { operandType } from "./rules/operand-type.ts";
import { quantizedAxis, quantizedParameters, quantizedTypes } from "./rules/quantization.ts";
import { region } from "./rules/region.ts";
import { resultTypeRule } from "./rules/result-type.ts";
import { shape } from "./rules/shape.ts";
import { specification } from "./rules/specification.ts";

/** What StableHLO verifies in C++. Dimension numbers come before the rules that index shapes with them. */
export const stablehloRules: readonly Rule[] = [
  dialectType,
  operandType,
  quantizedTypes,
  resultTypeRule,
  bitcast,
  reducerType,
  reducerResult,
  replicaGroups,
  permutePairs,
  channel,
  dimensions,
  region,
  quantizedAxis,
  quantizedParameters,
  decomposition,
  attribute,
  customCall,
  shape,
  constantShape,
  specification,
];
