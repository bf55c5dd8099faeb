import { showType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const refuses =
  (isWrong: (from: Type, to: Type) => boolean, demand: string, help: string): Check =>
  (op) => {
    const [from, to] = [op.operand(0).element, op.result().element];
    if (!from || !to || !isWrong(from, to)) return undefined;
    return { at: op.result(), message: `${op.name} casts ${showType(from)} to ${showType(to)}, but ${demand}`, help };
  };

/** The bits that a cast adds. For a type without a width it is NaN, which fails every comparison. */
const growth = (from: Type, to: Type) => ("width" in from && "width" in to ? to.width - from.width : Number.NaN);

const AT_ONE_WIDTH = "or go through a wider type where the widths are equal";

const widens = (opposite: string) =>
  refuses(
    (from, to) => growth(from, to) <= 0,
    "the result must be wider",
    `use ${opposite} to narrow, ${AT_ONE_WIDTH}`,
  );

const narrows = (opposite: string) =>
  refuses(
    (from, to) => growth(from, to) >= 0,
    "the result must be narrower",
    `use ${opposite} to widen, ${AT_ONE_WIDTH}`,
  );

const toOrFromIndex = refuses(
  (from, to) => (from.kind === "index") === (to.kind === "index"),
  "exactly one side must be index",
  "use arith.extsi, arith.extui or arith.trunci between integers",
);

export const arithCast = defineRule({
  id: "op/arith-cast",
  severity: "error",
  stage: "verifier",
  summary:
    "A cast of arith or index must go the way that its name says: wider, narrower, to or from index, or at one width.",
  why: "The verifier rejects the op. f16 and bf16 have one width, so neither extends to the other.",
  references: ["llvm:mlir/lib/Dialect/Arith/IR/ArithOps.cpp"],
  examples: examplePair((result) => exampleOf("arith.extf", ["bf16"], result), "f16", "f32"),
  checks: {
    "arith.extf": widens("arith.truncf"),
    "arith.scaling_extf": widens("arith.scaling_truncf"),
    "arith.extsi": widens("arith.trunci"),
    "arith.extui": widens("arith.trunci"),
    "arith.truncf": narrows("arith.extf"),
    "arith.scaling_truncf": narrows("arith.scaling_extf"),
    "arith.trunci": narrows("arith.extsi or arith.extui"),
    "arith.index_cast": toOrFromIndex,
    "arith.index_castui": toOrFromIndex,
    "index.casts": toOrFromIndex,
    "index.castu": toOrFromIndex,
    "arith.bitcast": refuses(
      (from, to) => Math.abs(growth(from, to)) > 0,
      "both must have the same width",
      "extend or truncate the value to the result's width first",
    ),
  },
});
