import type { Rule } from "../rule.ts";
import { attributePrefix } from "./attribute-prefix.ts";
import { rulesFoundWhileParsing } from "./found-while-parsing.ts";
import { isolation } from "./isolation.ts";
import { blockArguments, callSignature, returnType } from "./signatures.ts";
import { publicDeclaration, redefinedSymbol, undefinedSymbol } from "./symbols.ts";
import { useBeforeDefinition } from "./use-before-definition.ts";

export const irRules: readonly Rule[] = [
  ...rulesFoundWhileParsing,
  redefinedSymbol,
  undefinedSymbol,
  returnType,
  callSignature,
  blockArguments,
  publicDeclaration,
  attributePrefix,
  useBeforeDefinition,
  isolation,
];
