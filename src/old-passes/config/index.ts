import type { Rule } from "../rule.ts";
import { bannedOp } from "./banned-op.ts";
import { bannedType } from "./banned-type.ts";

export const configRules: readonly Rule[] = [bannedType, bannedOp];
