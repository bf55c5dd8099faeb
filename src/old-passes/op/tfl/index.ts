import type { Rule } from "../../rule.ts";
import { runtimeShape } from "./runtime-shape.ts";
import { constantType, controlFlowType } from "./unverified-types.ts";
import { verifierRules } from "./verifier-rules.ts";

export const tflRules: readonly Rule[] = [...verifierRules, runtimeShape, controlFlowType, constantType];
