import type { Rule } from "../rule.ts";
import { unexpectedFinding, unmetExpectation } from "./expectation-rules.ts";
import { invalidSuppression, unusedSuppression } from "./suppression-rules.ts";
import { logLines, noMlir, unreadable } from "./text-rules.ts";

/** These describe findings that are made while a file is read and its comments are applied. */
export const inputRules: readonly Rule[] = [
  unreadable,
  noMlir,
  logLines,
  invalidSuppression,
  unusedSuppression,
  unexpectedFinding,
  unmetExpectation,
];
