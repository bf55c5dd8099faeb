import type { Rule } from "../../rule.ts";
import { calleeSignature } from "./callee-signature.ts";
import { registryAttribute, registryElementType } from "./registered-only.ts";
import { sharedType } from "./shared-type.ts";
import { registryCount } from "./value-count.ts";
import { variableType } from "./variable-type.ts";
import { writtenType } from "./written-type.ts";

/** What TensorFlow's runtime demands of an op, and its MLIR verifier lets through. */
export const registryRules: readonly Rule[] = [
  registryCount,
  ...registryElementType,
  ...registryAttribute,
  ...sharedType,
  variableType,
  calleeSignature,
  writtenType,
];
