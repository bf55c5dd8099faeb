// The verifiers of arith that upstream writes in C++ (mlir/lib/Dialect/Arith/IR/ArithOps.cpp).
import { elementOf, showType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { exampleOf } from "../example.ts";
import { defineRule } from "../rule.ts";

interface CastDemand {
  readonly allows: (from: Type, to: Type) => boolean;
  readonly demand: string;
  readonly help: string;
}

const widthOf = (type: Type): number => ("width" in type ? type.width : Number.NaN);

const widens = (opposite: string): CastDemand => ({
  allows: (from, to) => !(widthOf(to) <= widthOf(from)),
  demand: "the result must be wider",
  help: `use ${opposite} to narrow, or go through a wider type where the widths are equal`,
});

const narrows = (opposite: string): CastDemand => ({
  allows: (from, to) => !(widthOf(to) >= widthOf(from)),
  demand: "the result must be narrower",
  help: `use ${opposite} to widen, or go through a wider type where the widths are equal`,
});

const toOrFromIndex: CastDemand = {
  allows: (from, to) => (from.kind === "index") !== (to.kind === "index"),
  demand: "exactly one side must be index",
  help: "use arith.extsi, arith.extui or arith.trunci between integers",
};

const CASTS = new Map<string, CastDemand>([
  ["arith.extf", widens("arith.truncf")],
  ["arith.scaling_extf", widens("arith.scaling_truncf")],
  ["arith.extsi", widens("arith.trunci")],
  ["arith.extui", widens("arith.trunci")],
  ["arith.truncf", narrows("arith.extf")],
  ["arith.scaling_truncf", narrows("arith.scaling_extf")],
  ["arith.trunci", narrows("arith.extsi or arith.extui")],
  ["arith.index_cast", toOrFromIndex],
  ["arith.index_castui", toOrFromIndex],
  [
    "arith.bitcast",
    {
      allows: (from, to) => !(Math.abs(widthOf(from) - widthOf(to)) > 0),
      demand: "both must have the same width",
      help: "extend or truncate the value to the result's width first",
    },
  ],
]);

export const arithRules = [
  defineRule({
    id: "op/arith-cast",
    severity: "error",
    verifier: true,
    summary: "An arith cast must go the way that its name says: wider, narrower, to or from index, or at one width.",
    why: "The verifier rejects the op. f16 and bf16 have one width, so neither extends to the other.",
    examples: { failing: exampleOf("arith.extf", ["bf16"], "f16"), passing: exampleOf("arith.extf", ["bf16"], "f32") },
    ops: [...CASTS.keys()],
    local: true,
    check(op, { report }) {
      const cast = CASTS.get(op.name);
      const [from, to] = [op.operands[0], op.results[0]].map((value) => value && elementOf(value.type));
      if (!cast || !from || !to || from.kind === "unknown" || to.kind === "unknown" || cast.allows(from, to)) return;
      const message = `${op.name} casts ${showType(from)} to ${showType(to)}, but ${cast.demand}`;
      report({ op, part: { result: 0 }, message, help: cast.help });
    },
  }),
  defineRule({
    id: "op/arith-constant",
    severity: "error",
    verifier: true,
    summary: "An arith.constant must hold a number or a tensor, and a lone integer must be signless.",
    why: "The verifier rejects the op: in arith the sign belongs to the operation, not to the type.",
    examples: {
      failing: exampleOf("arith.constant", [], "ui8", "value = 1 : ui8"),
      passing: exampleOf("arith.constant", [], "i8", "value = 1 : i8"),
    },
    ops: ["arith.constant"],
    local: true,
    check(op, { report }) {
      const value = op.attributes.get("value");
      const part = { attribute: "value" };
      if (value?.kind === "string") {
        const message = "arith.constant holds a string, but must hold an integer, a float or a tensor";
        report({ op, part, message, help: "use tf.Const for a tensor of strings" });
      } else if (value?.kind === "integer" && value.type.kind === "integer" && value.type.signedness !== "signless") {
        const message = `arith.constant has the type ${value.type.text}, but an integer must be signless`;
        report({ op, part, message, help: `write i${value.type.width}` });
      }
    },
  }),
];
