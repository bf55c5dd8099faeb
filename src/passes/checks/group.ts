import { quantizedElementOf } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { isCollective, isQuantizationOp } from "../../dialects/op-families.ts";

export type RuleGroup = "op" | "all-reduce" | "quant";

/** Some mistakes have a rule in each group. This tells which of them reports one that involves these types. */
export function groupOf(opName: string, ...types: Type[]): RuleGroup {
  if (isCollective(opName)) return "all-reduce";
  return isQuantizationOp(opName) || types.some(quantizedElementOf) ? "quant" : "op";
}
