import { symbolTable } from "../../analysis/symbols.ts";
import { asString } from "../../ast/attribute-queries.ts";
import { parentOp, symbolName } from "../../ast/navigation.ts";
import { undefinedCallee } from "../callees.ts";
import { inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";
import { verifiersByOp } from "../verifiers.ts";

const calling = (name: string) => `func.func private @warm_up()\n${inFunction("", `call @${name}() : () -> ()`)}`;

export const undefinedSymbol = defineRule({
  id: "ir/undefined-symbol",
  severity: "error",
  verifier: true,
  summary: "A call or a function constant must name a function of its module.",
  why: "MLIR's verifier rejects it. A section of a pass log is not held to this, since it may show one function alone.",
  examples: { failing: calling("warmup"), passing: calling("warm_up") },
  ...verifiersByOp({ "func.call": undefinedCallee("callee"), "func.constant": undefinedCallee("value") }),
});

export const redefinedSymbol = defineRule({
  id: "ir/redefined-symbol",
  severity: "error",
  verifier: true,
  summary: "The symbols of a module must have different names.",
  why: "MLIR's verifier rejects it: functions cannot be overloaded by type. Modules that share a file need a `// -----` line between them.",
  examples: {
    failing: "func.func private @scale(tensor<f32>)\nfunc.func private @scale(tensor<bf16>)",
    passing: "func.func private @scale_f32(tensor<f32>)\nfunc.func private @scale_bf16(tensor<bf16>)",
  },
  ops: (name, dialects) => dialects.op(name)?.attributes.some((slot) => slot.name === "sym_name") ?? false,
  check(op, { report }) {
    const name = symbolName(op);
    const module = parentOp(op);
    if (name === undefined || module?.name !== "builtin.module") return;
    const first = symbolTable(module).get(name);
    if (first === op || first?.status !== "read") return;
    report({
      op,
      message: `@${name} is defined twice in this module`,
      related: [{ op: first, message: "first defined here" }],
      help: "rename one of them, or put a // ----- line between separate modules",
    });
  },
});

export const publicDeclaration = defineRule({
  id: "ir/public-declaration",
  severity: "error",
  verifier: true,
  summary: "A function without a body must not be public.",
  why: "MLIR's verifier rejects it: a public symbol is one that the module defines, and a function is public unless it says otherwise.",
  examples: { failing: "func.func @log(tensor<f32>)", passing: "func.func private @log(tensor<f32>)" },
  ops: ["func.func"],
  check(op, { report }) {
    const visibility = asString(op.attributes.get("sym_visibility")) ?? "public";
    if (visibility !== "public" || op.regions[0]?.blocks.length !== 0) return;
    const name = `@${symbolName(op)}`;
    report({ op, message: `${name} has no body, so it cannot be public`, help: `write func.func private ${name}` });
  },
});
