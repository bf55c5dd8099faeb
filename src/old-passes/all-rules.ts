import { allReduceRules } from "./all-reduce/index.ts";
import { configRules } from "./config/index.ts";
import { inputRules } from "./input/index.ts";
import { internalRules } from "./internal/index.ts";
import { irRules } from "./ir/index.ts";
import { arithRules } from "./op/arith.ts";
import { registryRules } from "./op/registry/index.ts";
import { stablehloRules } from "./op/stablehlo/index.ts";
import { tableRules } from "./op/table/index.ts";
import { tfRules } from "./op/tf/index.ts";
import { tflRules } from "./op/tfl/index.ts";
import { precisionRules } from "./precision/index.ts";
import { quantRules } from "./quant/index.ts";
import type { Rule } from "./rule.ts";
import { syntaxRules } from "./syntax/index.ts";
import { targetRules } from "./target/index.ts";

/** In the order that they run on an op, from the most basic fault on: the first error ends the op's checks. */
export const allRules: readonly Rule[] = [
  ...syntaxRules,
  ...tableRules,
  ...arithRules,
  ...irRules,
  ...tfRules,
  ...stablehloRules,
  ...tflRules,
  ...registryRules,
  ...allReduceRules,
  ...quantRules,
  ...targetRules,
  ...precisionRules,
  ...configRules,
  ...inputRules,
  ...internalRules,
];
