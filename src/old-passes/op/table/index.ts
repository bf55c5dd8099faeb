import type { Rule } from "../../rule.ts";
import { attributeRules } from "./attributes.ts";
import { countRules } from "./counts.ts";
import { relationRules } from "./relations.ts";
import { slotTypeRules } from "./slot-types.ts";
import { structureRules } from "./structure.ts";
import { tfliteRuntimeRules } from "./tflite-runtime.ts";

export const tableRules: readonly Rule[] = [
  ...countRules,
  ...slotTypeRules,
  ...attributeRules,
  ...relationRules,
  ...structureRules,
  ...tfliteRuntimeRules,
];
