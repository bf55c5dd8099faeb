import { asDictionaries } from "../../ast/attribute-queries.ts";
import type { Attribute } from "../../ast/attributes.ts";
import type { Operation } from "../../ast/operation.ts";
import { defineRule } from "../rule.ts";

const MODULE_ATTRIBUTES = new Set(["sym_name", "sym_visibility"]);

const keysOfEach = (list: Attribute | undefined): string[] =>
  (asDictionaries(list) ?? []).flatMap((entries) => [...(entries?.keys() ?? [])]);

function dialectOnlyNames({ name, attributes }: Operation): [owner: string, names: string[]][] {
  if (name === "builtin.module")
    return [["a module", [...attributes.keys()].filter((key) => !MODULE_ATTRIBUTES.has(key))]];
  return [
    ["an argument", keysOfEach(attributes.get("arg_attrs"))],
    ["a result", keysOfEach(attributes.get("res_attrs"))],
  ];
}

export const attributePrefix = defineRule({
  id: "ir/attribute-prefix",
  severity: "error",
  verifier: true,
  summary: "An attribute of a module, or of a function's argument or result, must be named with a dialect prefix.",
  why: "MLIR's verifier rejects it: such an attribute has no op to give it a meaning, so a dialect must.",
  examples: {
    failing: 'func.func private @log(tensor<f32> {device = "/CPU:0"})',
    passing: 'func.func private @log(tensor<f32> {tf.device = "/CPU:0"})',
  },
  ops: ["builtin.module", "func.func"],
  check(op, { report }) {
    for (const [owner, names] of dialectOnlyNames(op)) {
      const attribute = names.find((name) => !name.includes("."));
      if (attribute === undefined) continue;
      const message = `the attribute ${attribute} of ${owner} needs a dialect prefix`;
      report({ op, part: { attribute }, message, help: `name it after its dialect, such as tf.${attribute}` });
    }
  },
});
