import { asDictionaries } from "../../ast/attribute-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const MODULE_ATTRIBUTES = new Set(["sym_name", "sym_visibility"]);

const namesInEach = (op: OpView, list: string): string[] =>
  (asDictionaries(op.attributes.get(list)) ?? []).flatMap((entries) => [...(entries?.keys() ?? [])]);

function havePrefixes(op: OpView, owner: string, names: readonly string[]): Finding[] {
  const name = names.find((each) => !each.includes("."));
  if (name === undefined) return [];
  const message = `the attribute ${name} of ${owner} needs a dialect prefix`;
  return [{ at: op.attribute(name), message, help: `name it after its dialect, as in my_dialect.${name}` }];
}

const declaring = (name: string) => `func.func private @log(tensor<f32> {${name} = "/CPU:0"})`;

export const attributePrefix = defineRule({
  id: "ir/attribute-prefix",
  severity: "error",
  stage: "verifier",
  summary: "An attribute of a module, or of a function's argument or result, must be named with a dialect prefix.",
  why: "MLIR's verifier rejects it: such an attribute has no op to give it a meaning, so a dialect must.",
  references: ["llvm:mlir/lib/IR/BuiltinDialect.cpp", "llvm:mlir/include/mlir/Interfaces/FunctionInterfaces.h"],
  examples: examplePair(declaring, "device", "tf.device"),
  checks: {
    "builtin.module": (op) =>
      havePrefixes(
        op,
        "a module",
        [...op.attributes.keys()].filter((name) => !MODULE_ATTRIBUTES.has(name)),
      ),
    "func.func": (op) => [
      ...havePrefixes(op, "an argument", namesInEach(op, "arg_attrs")),
      ...havePrefixes(op, "a result", namesInEach(op, "res_attrs")),
    ],
  },
});
