import { builtinDialects } from "./dialects.ts";

/**
 * The numbers that stand for `addf`, `maxs` and the other kinds of atomic update, by name. affine.parallel names its
 * reductions by them too, but only the form of memref.atomic_rmw lists them.
 */
export function atomicKinds(): Readonly<Record<string, number>> {
  for (const element of builtinDialects.op("memref.atomic_rmw")?.syntax ?? []) {
    const spelling = typeof element === "object" && element.kind === "attribute" && element.spelling;
    if (spelling && spelling.as === "integer-enum") return spelling.cases;
  }
  return {};
}
