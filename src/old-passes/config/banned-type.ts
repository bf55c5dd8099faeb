import { copiedFrom } from "../../analysis/copies.ts";
import { typeCauseOf } from "../../analysis/type-origin.ts";
import { entryBlock, signatureOf, symbolName } from "../../ast/navigation.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { showType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { memoize } from "../../collections/memoize.ts";
import { exampleOf } from "../example.ts";
import { defineRule, type Finding, type Place } from "../rule.ts";
import { anyOf } from "./name-patterns.ts";

function partsOf(type: Type): readonly Type[] {
  if ("element" in type) return [type.element];
  if (type.kind === "tuple") return type.members;
  if (type.kind === "function") return [...type.inputs, ...type.results];
  if (type.kind === "tf") return type.subtypes;
  return type.kind === "tf-ref" ? [type.referent] : [];
}

/** Finds the first type inside a type, or the type itself, that is banned. */
function bannedPartFinder(patterns: readonly string[]): (type: Type) => Type | undefined {
  const banned = anyOf(patterns);
  const find = memoize((type: Type): Type | undefined =>
    type.kind !== "unknown" && banned.test(type.text) ? type : partsOf(type).map(find).find(Boolean),
  );
  return find;
}

/** The values that an op brings into being: a region's results and arguments mostly pass on those of others. */
function valuesMadeBy(op: Operation): readonly Value[] {
  if (op.name === "func.func") return entryBlock(op)?.args ?? [];
  return op.regions.length === 0 ? op.results : op.results.filter((result) => copiedFrom(result).length === 0);
}

const finding = (place: Place, what: string, type: Type): Finding => ({
  ...place,
  message: `${what} uses ${showType(type)}, which the project's configuration bans`,
  label: `${showType(type)} is banned`,
  help: "change the type where it comes in, or lift the ban for this file with an override in mlir-lint.json",
});

const casting = (type: string): string => exampleOf("tf.Cast", ["tensor<4xi32>"], `tensor<4x${type}>`);

export const bannedType = defineRule<{ types: readonly string[] }>({
  id: "config/banned-type",
  severity: "error",
  verifier: false,
  summary: "No value may have a type that the project bans.",
  why:
    "Many accelerators have no 64-bit arithmetic, yet f64 and i64 slip in through NumPy defaults and integer division. " +
    "List types under `bans.types` in mlir-lint.json. They are found inside tensors, complex numbers, tuples and " +
    "resources, but not in attributes, where i64 is the norm. None is banned by default.",
  options: { types: { default: [], description: "The banned types as MLIR spells them; `*` stands for any text." } },
  examples: { failing: casting("f64"), passing: casting("f32"), options: { types: ["f64", "i64"] } },
  checkModule({ module, options, report }) {
    if (options.types.length === 0) return;
    const bannedPartOf = bannedPartFinder(options.types);
    for (const op of module.ops) {
      if (op.status !== "read") continue;
      const declared = op.name === "func.func" && !entryBlock(op) ? signatureOf(op) : undefined;
      const inSignature = declared && bannedPartOf(declared);
      if (inSignature) report(finding({ op }, `the signature of @${symbolName(op)}`, inSignature));
      for (const value of valuesMadeBy(op)) {
        const banned = bannedPartOf(value.type);
        if (!banned) continue;
        const found =
          value.owner === op
            ? finding({ op, part: { result: value.index } }, `a result of ${op.name}`, banned)
            : finding({ value }, `argument ${value.name} of @${symbolName(op)}`, banned);
        report({ ...found, cause: typeCauseOf(value) });
        if (value.owner === op) break;
      }
    }
  },
});
