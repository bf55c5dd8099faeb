import { asInteger } from "../../ast/attribute-queries.ts";
import { atomicKinds } from "../../dialects/atomic-kinds.ts";
import type { Part } from "../../dialects/part.ts";
import { acceptedEarlier } from "../checks/accepted-earlier.ts";
import { firstFinding, forOps } from "../checks/combine.ts";
import { type ElementKind, FLOAT, holds, INTEGER } from "../checks/element-kinds.ts";
import { examplePair, inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

const INTEGER_OR_INDEX: ElementKind = {
  words: "an integer or an index",
  has: ({ kind }) => kind === "integer" || kind === "index",
};

/** The name of a kind says what it combines: `maxnumf` floats, `maxsi` or `xor` integers, and `add` both. */
function combines(part: Part, kind: string | undefined, integers: ElementKind) {
  if (kind === undefined || ["add", "mul", "assign"].includes(kind)) return undefined;
  return holds(part, kind.endsWith("f") ? FLOAT : integers, ` for the kind ${kind}`);
}

const atomicKind = (value: number | undefined) => Object.entries(atomicKinds()).find((each) => each[1] === value)?.[0];

export const combiningKind = defineRule({
  id: "op/combining-kind",
  severity: "error",
  stage: "verifier",
  summary: "The kind of a reduction or an atomic update must be one for its element type.",
  why: "The verifier rejects the op. Floats and integers have kinds of their own, such as `maxnumf` and `maxsi`, so the kind must change with the type.",
  references: [
    "llvm:mlir/lib/Dialect/Vector/IR/VectorOps.cpp",
    "llvm:mlir/lib/Dialect/MemRef/IR/MemRefOps.cpp",
    "llvm:mlir/lib/Dialect/Affine/IR/AffineOps.cpp",
  ],
  examples: examplePair(
    (kind) => inFunction("%v: vector<4xf32>", `%0 = vector.reduction <${kind}>, %v : vector<4xf32> into f32`),
    "maxsi",
    "maxnumf",
  ),
  checks: {
    ...forOps(["vector.reduction", "vector.scan", "vector.contract", "vector.outerproduct"], (op) =>
      combines(op.result(), op.attribute("kind").enumCase, INTEGER_OR_INDEX),
    ),
    "memref.atomic_rmw": (op) => {
      const kind = atomicKind(op.attribute("kind").integer);
      // The verifier overlooks maxnumf and minnumf.
      return kind?.endsWith("numf") ? undefined : combines(op.operand("value"), kind, INTEGER);
    },
    "affine.parallel": (op) =>
      firstFinding(op.attribute("reductions").items, (item, index) => {
        const [result, kind] = [op.result(index), atomicKind(asInteger(item))];
        const misfit = combines(result, kind, INTEGER);
        return misfit && !combines(result, kind, INTEGER_OR_INDEX) ? acceptedEarlier(misfit, "take an index") : misfit;
      }),
  },
});
