import { copiedFrom } from "../../analysis/copies.ts";
import { typeCauseOf } from "../../analysis/type-origin.ts";
import { entryBlock, signatureOf, symbolName } from "../../ast/navigation.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { showType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { memoize } from "../../collections/memoize.ts";
import { anyOf } from "../checks/name-patterns.ts";
import { exampleOf } from "../example.ts";
import type { Finding, Place } from "../finding.ts";
import { defineRule } from "../rule.ts";

function innerTypes(type: Type): readonly Type[] {
  if ("element" in type) return [type.element];
  if (type.kind === "tuple") return type.members;
  if (type.kind === "function") return [...type.inputs, ...type.results];
  if (type.kind === "tf") return type.subtypes;
  return type.kind === "tf-ref" ? [type.referent] : [];
}

/** Finds the first type inside a type, or the type itself, that is banned. */
function bannedTypeFinder(patterns: readonly string[]): (type: Type) => Type | undefined {
  const banned = anyOf(patterns);
  const find = memoize((type: Type): Type | undefined =>
    type.kind !== "unknown" && banned.test(type.text) ? type : innerTypes(type).map(find).find(Boolean),
  );
  return find;
}

/** The values that an op creates. Those that only pass into or out of a region are reported where they are made. */
function valuesMadeBy(op: Operation): readonly Value[] {
  if (op.name === "func.func") return entryBlock(op)?.args ?? [];
  return op.regions.length === 0 ? op.results : op.results.filter((result) => copiedFrom(result).length === 0);
}

const usesBanned = (at: Place, what: string, type: Type): Finding => ({
  at,
  message: `${what} uses ${showType(type)}, which the project's configuration bans`,
  label: `${showType(type)} is banned`,
  help: "change the type where it comes in, or lift the ban for this file with an override in mlir-lint.json",
});

const casting = (type: string): string => exampleOf("tf.Cast", ["tensor<4xi32>"], `tensor<4x${type}>`);

export const bannedType = defineRule<{ types: readonly string[] }>({
  id: "config/banned-type",
  severity: "error",
  stage: "advice",
  summary: "No value may have a type that the project bans.",
  why: "Many accelerators have no 64-bit arithmetic, yet f64 and i64 slip in through NumPy defaults and integer division. List types under `bans.types` in mlir-lint.json. They are found inside tensors, complex numbers, tuples and resources, but not in attributes, where i64 is the norm. None is banned by default.",
  options: { types: { default: [], description: "The banned types as MLIR spells them; `*` stands for any text." } },
  examples: { failing: casting("f64"), passing: casting("f32"), options: { types: ["f64", "i64"] } },
  *checkModule(module, { options, viewOf }) {
    if (options.types.length === 0) return;
    const bannedIn = bannedTypeFinder(options.types);
    for (const op of module.ops) {
      if (op.status !== "read") continue;
      const declared = op.name === "func.func" && !entryBlock(op) ? signatureOf(op) : undefined;
      const inSignature = declared && bannedIn(declared);
      if (inSignature) yield usesBanned(op, `the signature of @${symbolName(op)}`, inSignature);
      for (const value of valuesMadeBy(op)) {
        const banned = bannedIn(value.type);
        if (!banned) continue;
        const isResult = value.owner === op;
        const what = isResult ? `a result of ${op.name}` : `argument ${value.name} of @${symbolName(op)}`;
        yield {
          ...usesBanned(isResult ? viewOf(op).result(value.index) : value, what, banned),
          cause: typeCauseOf(value),
        };
        if (isResult) break;
      }
    }
  },
});
